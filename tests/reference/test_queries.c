// Queries, under every engine and solver.
#include "lengths.h"
#include "queries.h"

enum {
    QUESTIONS = 3,
    MOST_ENUMERATED = 150 // a SAT solver counts by listing
};

typedef struct {
    double count;
    int length;
} Solutions;

// Whether the answer is `unknown`, and has the right to be.
static bool gives_up(const Trial *trial, const Query *query, Solutions solutions) {
    return query->may_be_unknown && (solutions.count == 0 || solutions.length > SHORT_LENGTH) &&
           has_verdict(trial, "unknown");
}

// Returns the clause, which may be empty, and whether the right answer meets it.
static const char *random_expectation(World *world, Solutions solutions, bool *is_met) {
    *is_met = true;
    if (chance(world, 80))
        return "";
    if (solutions.count <= MOST_ENUMERATED && chance(world, 40)) {
        *is_met = chance(world, 60);
        return format(world, "; expect :: %.0f", solutions.count + !*is_met);
    }
    bool expects_some = chance(world, 50);
    *is_met = expects_some == (solutions.count > 0);
    return expects_some ? "; expect :: solution" : "; expect :: no_solution";
}

static void check_query(Trial *trial, const Query *query) {
    World *world = trial->world;
    Solutions solutions = {0};
    double count = solutions.count = count_solutions(world, query, &solutions.length);
    int length = solutions.length;
    const char *verdict = query->from_initial && !world->initial ? "vacuous"
                          : count > 0                            ? "solution"
                                                                 : "no_solution";
    tally("solution", count > 0);
    tally("no solution", count == 0);
    tally("no solution of any length", count == 0 && query->longest == FOR_EVER);
    tally("found after three lengths or more", count > 0 && length >= query->shortest + 2);
    bool is_met = true;
    if (!pose_query(trial, query, random_expectation(world, solutions, &is_met)))
        return;
    EACH (i, METHODS) {
        set(trial, "count", "no");
        ask(trial, methods[i], 0);
        starve_query(trial, 0);
        if (gives_up(trial, query, solutions) || !require_verdict(trial, verdict))
            continue;
        require_ok(trial, is_met && !has_verdict(trial, "vacuous"));
        if (count == 0)
            continue;
        check_trace(trial, &query->demand, length);
        if (count > MOST_ENUMERATED && i > 0 && !g_str_equal(methods[i].engine, "bdd"))
            continue;
        set(trial, "count", "yes");
        double error = number_field(ask(trial, methods[i], 0), "count") / count - 1;
        require(trial, ABS(error) < 1e-14 && number_field(trial->answer, "length") == length,
                "expected %.0f solutions of length %d", count, length);
    }
}

static void examine_queries(Trial *trial) {
    EACH (i, QUESTIONS) {
        Query query = random_query(trial->world);
        check_query(trial, &query);
    }
}

void queries_agree(void **state) {
    (void)state;
    for_each_world(60, examine_queries);
    assert_share("solution", 25);
    assert_share("no solution", 25);
    assert_share("no solution of any length", 5);
    assert_share("found after three lengths or more", 2);
    assert_starved_both_ways();
}

static void examine_length_queries(Trial *trial) {
    EACH (i, QUESTIONS) {
        Query query = random_length_query(trial->world);
        check_query(trial, &query);
    }
}

void queries_about_length_agree(void **state) {
    (void)state;
    for_each_world(60, examine_length_queries);
    assert_share("solution", 20);
    assert_share("no solution", 25);
    assert_share("no solution of any length", 10);
    assert_share("found after three lengths or more", 2);
}

static void check_final_values(Trial *trial, const Family *fluent, int start, int length) {
    World *world = trial->world;
    States ends = BIT(start);
    EACH (step, length)
        ends = successors(world, ends);
    const char *first = text_of(world, describe_state(world, world->states[start], 100));
    EACH (position, fluent->domain->size) {
        const Term *goal = join(world, OP_ATOM, constant(world, fluent, NULL, NULL),
                                literal(world, fluent->domain->values[position]));
        bool is_possible = (ends & states_where_always(world, goal)) != 0;
        tally("possible sum", is_possible);
        if (!pose(trial, "sums.q",
                  format(world, ":- query maxstep :: %d; 0: (%s); maxstep: %s.", length, first,
                         text_of(world, goal))))
            return;
        ask(trial, (Method){"sat", chance(world, 50) ? "picosat" : "cadical"}, 0);
        require_verdict(trial, is_possible ? "solution" : "no_solution");
    }
}

static void examine_sums(Trial *trial) {
    World *world = trial->world;
    // With so little work allowed, no call counts as easy enough to go without the implied sums.
    trial->work_limit = 150000;
    EACH_FAMILY (family, world) {
        EACH (i, family->kind == ADDITIVE_FLUENT && world->state_count > 0 ? QUESTIONS : 0)
            check_final_values(trial, family, random_state(world, all_states(world)), 2 + i);
    }
}

void implied_sums_agree(void **state) {
    (void)state;
    for_each_world(300, examine_sums);
    assert_share("possible sum", 20);
}

// The states that the three steps of CCalc's proof are about.
typedef struct {
    States starts, invariant, goals;
} Proof;

static States meeting(const World *world, const Term *condition) {
    return states_where_always(world, condition->right);
}

static bool reads_fluent(const Term *term) {
    return term && ((term->family && term->family->kind != RIGID) || reads_fluent(term->left) ||
                    reads_fluent(term->right));
}

// A condition on rigid constants alone holds at both ends of a path, whatever its stamp.
static Proof proof_of(const World *world, const Query *query) {
    const Term *start = query->demand.conditions[0];
    const Term *goal = query->demand.conditions[1];
    Proof proof = {query->demand.starts & meeting(world, start),
                   states_where_always(world, query->invariant), meeting(world, goal)};
    if (!reads_fluent(goal))
        proof.starts &= meeting(world, goal);
    if (!reads_fluent(start))
        proof.goals &= meeting(world, start);
    return proof;
}

static bool is_valid(const World *world, Proof proof) {
    return !((proof.starts | successors(world, proof.invariant)) & ~proof.invariant) &&
           !(proof.goals & proof.invariant);
}

static bool shows_gap(Proof proof, const Path *path) {
    States first = BIT(path->states[0]);
    if (path->length == 1)
        return (first & proof.invariant) && !(BIT(path->states[1]) & proof.invariant);
    return path->length == 0 && (first & (first & proof.invariant ? proof.goals : proof.starts));
}

// A failure shows a gap in the proof. Under a further condition it may show a shortest plan.
static void check_failure(Trial *trial, const Query *query, Proof proof, Solutions solutions) {
    Path path;
    if (!read_path(trial, json_array_get(json_object_get(trial->answer, "traces"), 0), &path) ||
        shows_gap(proof, &path))
        return;
    if (require(trial, solutions.count > 0, "the path shows no gap in the proof"))
        check_trace(trial, &query->demand, solutions.length);
}

static void examine_unsolvable(Trial *trial) {
    World *world = trial->world;
    EACH (question, QUESTIONS) {
        Query query = random_unsolvable_query(world);
        Proof proof = proof_of(world, &query);
        Solutions solutions = {0};
        if (query.may_be_unknown)
            solutions.count = count_solutions(world, &query, &solutions.length);
        tally("valid proof", is_valid(world, proof));
        tally("invalid proof", !is_valid(world, proof));
        tally("solution under a further condition", solutions.count > 0);
        if (!pose_query(trial, &query, ""))
            return;
        ask(trial, methods[roll(world, METHODS)], 0);
        starve_query(trial, 0);
        // A further condition may rule out the plans that the invariant does not.
        bool must_fail = query.may_be_unknown ? solutions.count > 0 : !is_valid(world, proof);
        if (query.from_initial && !world->initial)
            require_verdict(trial, "vacuous");
        else if (has_verdict(trial, "fails"))
            check_failure(trial, &query, proof, solutions);
        else if (is_valid(world, proof) || !gives_up(trial, &query, solutions))
            require_verdict(trial, must_fail ? "fails" : "no_solution");
    }
}

void proofs_of_no_plan_agree(void **state) {
    (void)state;
    for_each_world(100, examine_unsolvable);
    assert_share("valid proof", 15);
    assert_share("invalid proof", 25);
    assert_share("solution under a further condition", 3);
}
