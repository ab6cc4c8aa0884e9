#include "query/search/search.h"

#include "engine/bdd.h"
#include "engine/ic3.h"
#include "engine/portfolio.h"
#include "engine/sat.h"
#include "query/model.h"

// Most properties take the solver a moment, and should not pay for starting the other engines.
enum {
    SAT_HEAD_START = 400000,
    SHORT_PATH = 2,
    LONG_RANGE = 64,
    WORK_PER_GATE = 3,
    BUILDING_GRACE = 120000,
    BUILDING_SURCHARGE = 15,
    INVARIANT_SURCHARGE = 3,
    STEPS_PER_SURCHARGE = 10
};

// Each search leaves variables in the solver, which slow all later ones.
enum { MOST_USES = 2000 };

typedef struct {
    Searcher *searcher;
    const Paths *paths;
    Request request;
    Work *work;
    SearchResult finding;
    bool is_hopeless; // the paths are too long or too many for any engine
} Attempt;

static void drop_unrolling(void *searcher) {
    pool_free(((Searcher *)searcher)->pool);
}

Searcher *searcher_new(Inquiry *inquiry) {
    Searcher *searcher = POOL_NEW(inquiry->pool, Searcher);
    searcher->inquiry = inquiry;
    return pool_adopt(inquiry->pool, searcher, drop_unrolling);
}

static Outcome blocked_by(Attempt *attempt, Limit limit) {
    if (!attempt->work->stopped)
        attempt->finding.obstacle = inquiry_advice(attempt->searcher->inquiry, limit);
    return OUTCOME_UNKNOWN;
}

static uint64_t most_solutions(const Attempt *attempt) {
    return (uint64_t)attempt->searcher->inquiry->limits->of[LIMIT_SOLUTIONS];
}

static Outcome too_many_solutions(Attempt *attempt) {
    attempt->is_hopeless = true;
    return blocked_by(attempt, LIMIT_SOLUTIONS);
}

// The solver has a model. Takes it, and as many others as were wished for.
static Outcome collect_models(Attempt *attempt, Unrolling *unrolling, Lit guard) {
    Pool *pool = attempt->searcher->inquiry->pool;
    GPtrArray *traces = attempt->finding.traces;
    if (!attempt->request.count && attempt->request.traces <= 1) {
        if (attempt->request.traces)
            list_add(traces,
                     unrolling_simplify(unrolling, pool, guard, unrolling_trace(unrolling, pool)));
        return OUTCOME_FOUND;
    }
    uint64_t count = 0;
    Outcome more = OUTCOME_FOUND;
    while (more == OUTCOME_FOUND) {
        g_autoptr(Pool) scratch = pool_new();
        bool kept = count++ < attempt->request.traces;
        if (kept && count > most_solutions(attempt))
            return too_many_solutions(attempt);
        const Trace *trace = unrolling_trace(unrolling, kept ? pool : scratch);
        if (kept)
            list_add(traces, trace);
        if (!attempt->request.count && count == attempt->request.traces)
            return OUTCOME_FOUND;
        unrolling_exclude(unrolling, guard, trace);
        // Each excluded path slows every later call.
        work_spend(attempt->work, (uint64_t)trace->width * (trace->length + 1) * 4 + count);
        sat_assume(unrolling->encoder->sat, guard);
        more = sat_solve(unrolling->encoder->sat, attempt->work);
    }
    attempt->finding.count = pool_printf(pool, "%" G_GUINT64_FORMAT, count);
    return more == OUTCOME_NONE ? OUTCOME_FOUND : OUTCOME_UNKNOWN;
}

// The conjuncts that are about the first state alone.
static Lit first_state_part(Inquiry *inquiry, Lit condition) {
    g_autoptr(Pool) scratch = pool_new();
    Fold *ranges = step_ranges_new(scratch, inquiry->system);
    g_autoptr(GArray) conjuncts = indices_new();
    circuit_add_conjuncts(inquiry->circuit, condition, conjuncts);
    uint32_t opened = gate_open(inquiry->circuit);
    FOR_INDEX (i, conjuncts->len) {
        if (step_range(ranges, indices_at(conjuncts, i)).last == 0)
            gate_add(inquiry->circuit, indices_at(conjuncts, i));
    }
    return gate_close_and(inquiry->circuit, opened);
}

static Outcome solve_at_length(Attempt *attempt, Searcher *searcher, uint32_t length) {
    Inquiry *inquiry = searcher->inquiry;
    Lit condition = paths_condition(attempt->paths, length);
    if (condition == NO_LIT || condition == LIT_FALSE)
        return condition == NO_LIT ? OUTCOME_UNKNOWN : OUTCOME_NONE;
    // Steps beyond the length would rule out the paths that come to a dead end.
    Lit start =
        attempt->paths->longest > SHORT_PATH ? first_state_part(inquiry, condition) : LIT_TRUE;
    if (!searcher->unrolling || searcher->unrolling->length > length ||
        searcher->unrolling->start != start || ++searcher->uses > MOST_USES) {
        searcher->uses = 0;
        pool_free(searcher->pool);
        searcher->pool = pool_new();
        searcher->unrolling =
            unrolling_from(searcher->pool, inquiry->system, inquiry->model->settings.solver, start);
        // A shortest plan is crowded with actions.
        if (attempt->paths->shortest < attempt->paths->longest &&
            attempt->paths->at_end == LIT_TRUE)
            sat_guess_true(searcher->unrolling->encoder->sat);
    }
    while (searcher->unrolling->length < length) {
        uint32_t size = circuit_size(inquiry->circuit);
        if (size > inquiry->limits->of[LIMIT_GATES])
            return blocked_by(attempt, LIMIT_GATES);
        unrolling_extend(searcher->unrolling);
        searcher->uses = 0;
        if (!work_spend(attempt->work,
                        WORK_PER_GATE * (uint64_t)(circuit_size(inquiry->circuit) - size)))
            return OUTCOME_UNKNOWN;
    }
    Sat *sat = searcher->unrolling->encoder->sat;
    Lit guard = unrolling_guard(searcher->unrolling, condition);
    sat_assume(sat, guard);
    Outcome outcome = sat_solve(sat, attempt->work);
    attempt->finding.length = length;
    if (outcome == OUTCOME_FOUND)
        outcome = collect_models(attempt, searcher->unrolling, guard);
    SAT_CLAUSE(sat, lit_not(guard));
    return outcome;
}

static Outcome by_sat(Attempt *attempt) {
    const Paths *paths = attempt->paths;
    for (uint32_t length = paths->shortest; length <= paths->longest; length++) {
        if (length > paths->inquiry->limits->of[LIMIT_LENGTH])
            return blocked_by(attempt, LIMIT_LENGTH);
        // The longer the paths, the likelier it is that another engine will do better.
        attempt->work->surcharge =
            paths->shortest < paths->longest ? length / STEPS_PER_SURCHARGE : 0;
        Outcome outcome = work_spend(attempt->work, length)
                              ? solve_at_length(attempt, attempt->searcher, length)
                              : OUTCOME_UNKNOWN;
        if (outcome != OUTCOME_NONE)
            return outcome;
    }
    return OUTCOME_NONE;
}

// With `wants_paths`, a path that is found is an answer; else only the outcome matters. Without a
// bound, OUTCOME_NONE comes with an inductive invariant.
typedef Outcome Decider(Attempt *attempt, Reachability problem, bool wants_paths, Lit *invariant);

static Outcome collect_paths(Attempt *attempt, Space *space, const GArray *layers) {
    Pool *pool = attempt->searcher->inquiry->pool;
    bool wants_many = attempt->request.traces > most_solutions(attempt);
    mpz_t count;
    mpz_init(count);
    if (attempt->request.count || wants_many)
        shortest_paths_count(space, layers, count);
    bool too_many = wants_many && mpz_cmp_ui(count, most_solutions(attempt)) > 0;
    attempt->finding.count = count_in_decimal(pool, count);
    mpz_clear(count);
    if (too_many && !space_stopped(space))
        return too_many_solutions(attempt);
    attempt->finding.length = layers->len - 1;
    shortest_paths_list(space, layers, attempt->request.traces, pool, attempt->finding.traces);
    return OUTCOME_FOUND;
}

static Outcome decide_by_bdd(Attempt *attempt, Reachability problem, bool wants_paths,
                             Lit *invariant) {
    Inquiry *inquiry = attempt->searcher->inquiry;
    g_autoptr(Pool) scratch = pool_new();
    g_autoptr(GArray) layers = ARRAY_OF(Bdd);
    // A system that suits BDDs is turned into them at once, so a long start is a bad sign.
    attempt->work->grace = attempt->work->spent + BUILDING_GRACE;
    attempt->work->surcharge = BUILDING_SURCHARGE;
    Space *space =
        space_new(scratch, problem.system, inquiry->model->settings.solver, attempt->work);
    Bdd from = space_set_within(space, problem.initial, space->states);
    Bdd to = space_set_within(space, problem.target, space->states);
    const Relation *relation = relation_of(
        space, problem.longest > 0 && from != BDD_EMPTY && to != BDD_EMPTY ? LIT_TRUE : LIT_FALSE);
    attempt->work->surcharge = attempt->paths->at_end != LIT_TRUE ? INVARIANT_SURCHARGE : 0;
    // An invariant usually holds, and saturation shows that much sooner than layers do.
    Bdd reached =
        attempt->paths->at_end != LIT_TRUE ? relation_reach(space, relation, from, to) : BDD_FULL;
    Outcome outcome = OUTCOME_NONE;
    if (dd_meets(space->diagrams, reached, to)) {
        outcome =
            shortest_paths_find(space, relation, (PathSearch){from, space->states, to, UINT64_MAX},
                                problem.longest, layers);
        reached = BDD_EMPTY;
        for (uint32_t i = 0;
             outcome == OUTCOME_NONE && problem.longest == UNBOUNDED && i < layers->len; i++)
            reached = dd_or(space->diagrams, reached, AT(layers, Bdd, i));
    }
    if (outcome == OUTCOME_NONE && problem.longest == UNBOUNDED)
        *invariant = to == BDD_EMPTY
                         ? LIT_TRUE
                         : space_circuit(space, relation_weaken(space, relation, reached, to));
    if (outcome == OUTCOME_FOUND && wants_paths)
        outcome = collect_paths(attempt, space, layers);
    if (space_stopped(space) && !attempt->work->stopped)
        attempt->finding.obstacle = space_obstacle(inquiry->pool, space);
    attempt->is_hopeless |= space->is_too_deep;
    return space_stopped(space) ? OUTCOME_UNKNOWN : outcome;
}

static Outcome decide_by_ic3(Attempt *attempt, Reachability problem, bool wants_paths,
                             Lit *invariant) {
    Searcher own = {.inquiry = attempt->searcher->inquiry};
    uint32_t length = 0;
    Outcome outcome =
        ic3_decide(problem, own.inquiry->model->settings.solver, attempt->work, &length, invariant);
    if (outcome != OUTCOME_FOUND || !wants_paths)
        return outcome;
    outcome = solve_at_length(attempt, &own, length);
    drop_unrolling(&own);
    if (outcome == OUTCOME_NONE)
        report_error(own.inquiry->diagnostics, NO_SPAN,
                     "internal error: IC3 found a path that bounded search does not");
    return outcome == OUTCOME_FOUND ? outcome : OUTCOME_UNKNOWN;
}

static Outcome decide(Attempt *attempt, Decider *decider, PathCondition condition,
                      bool wants_paths) {
    if (condition.condition == NO_LIT || attempt->work->stopped)
        return OUTCOME_UNKNOWN;
    if (condition.condition == LIT_FALSE)
        return OUTCOME_NONE;
    g_autoptr(Pool) scratch = pool_new();
    Inquiry *inquiry = attempt->searcher->inquiry;
    Reachability problem = reachability_of(scratch, inquiry->system, condition);
    Lit invariant = NO_LIT;
    Outcome outcome = decider(attempt, problem, wants_paths, &invariant);
    if (outcome != OUTCOME_NONE || problem.longest != UNBOUNDED)
        return outcome;
    g_assert(invariant != NO_LIT);
    attempt->work->surcharge = 0;
    if (problem.system->variables->len == inquiry->system->variables->len)
        attempt->finding.invariant = invariant;
    return certify_invariant(problem, invariant, inquiry->model->settings.solver, attempt->work);
}

// The first few lengths are problems of their own; the rest are one, if the condition allows.
static Outcome by_reachability(Attempt *attempt, Decider *decider) {
    const Paths *paths = attempt->paths;
    PathCondition general = {.shortest = UNBOUNDED};
    bool exact = paths->shortest < paths->longest && paths_in_general(paths, &general);
    for (uint32_t length = paths->shortest; length <= paths->longest; length++) {
        if (length == general.shortest && (exact || paths->longest - length > LONG_RANGE)) {
            Outcome outcome = decide(attempt, decider, general, exact);
            if (exact || outcome != OUTCOME_FOUND)
                return outcome;
        }
        if (length > paths->inquiry->limits->of[LIMIT_LENGTH])
            return blocked_by(attempt, LIMIT_LENGTH);
        Outcome outcome = decide(attempt, decider,
                                 condition_at_length(paths_condition(paths, length), length), true);
        if (outcome != OUTCOME_NONE)
            return outcome;
    }
    return OUTCOME_NONE;
}

static bool run_attempt(Work *work, void *context) {
    Attempt *attempt = context;
    SearchResult *finding = &attempt->finding;
    attempt->work = work;
    if (finding->engine == ENGINE_SAT)
        finding->outcome = by_sat(attempt);
    else
        finding->outcome =
            by_reachability(attempt, finding->engine == ENGINE_BDD ? decide_by_bdd : decide_by_ic3);
    return finding->outcome != OUTCOME_UNKNOWN || attempt->is_hopeless ||
           attempt->searcher->inquiry->diagnostics->errors > 0;
}

// Bounded search alone can never show that there is no path at all, so IC3 comes with it.
static bool takes_part(Engine engine, Engine chosen, const Paths *paths) {
    if (engine == ENGINE_IC3 && chosen != ENGINE_IC3)
        return chosen != ENGINE_BDD && paths->longest > paths->inquiry->limits->of[LIMIT_LENGTH];
    return chosen == ENGINE_AUTO || chosen == engine;
}

static bool is_valid(const Paths *paths, const Trace *trace) {
    return validate_conditions(paths->inquiry, trace, paths->formulas) &&
           (!paths->from_initial || validate_initial_state(paths->inquiry, trace));
}

SearchResult search(Searcher *searcher, const Paths *paths, Request request) {
    Inquiry *inquiry = searcher->inquiry;
    Attempt attempts[ENGINE_IC3];
    Competitor competitors[ENGINE_IC3];
    uint32_t count = 0;
    for (Engine engine = ENGINE_SAT; engine <= ENGINE_IC3; engine++) {
        if (!takes_part(engine, inquiry->model->settings.engine, paths))
            continue;
        attempts[count] = (Attempt){
            .searcher = searcher,
            .paths = paths,
            .request = request,
            .finding = {.engine = engine, .traces = pool_list(inquiry->pool), .invariant = NO_LIT}};
        uint64_t handicap =
            paths->longest <= SHORT_PATH && !request.count
                ? SAT_HEAD_START + 40 * (uint64_t)inquiry->system->atom_variables->len
                : SAT_HEAD_START / 20;
        competitors[count] =
            (Competitor){run_attempt, &attempts[count], engine == ENGINE_SAT ? 0 : handicap};
        count++;
    }
    uint32_t winner = portfolio_run(competitors, count, &inquiry->work);
    SearchResult finding = attempts[winner == NO_INDEX ? 0 : winner].finding;
    bool lacks_work = winner == NO_INDEX && inquiry->work.stopped;
    FOR_EACH (Trace, trace, finding.traces) {
        if (finding.outcome != OUTCOME_FOUND)
            break;
        Acceptance acceptance = inquiry_accept_trace(inquiry, trace);
        lacks_work |= acceptance == TRACE_LACKS_WORK;
        if (acceptance != TRACE_ACCEPTED || !is_valid(paths, trace))
            finding.outcome = OUTCOME_UNKNOWN;
    }
    if (lacks_work) {
        finding.outcome = OUTCOME_UNKNOWN;
        finding.obstacle = inquiry_advice(inquiry, LIMIT_WORK);
    }
    if (finding.outcome != OUTCOME_FOUND)
        g_ptr_array_set_size(finding.traces, 0);
    return finding;
}
