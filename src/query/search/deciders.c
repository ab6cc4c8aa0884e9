// BDDs and IC3, which get the paths as a reachability problem.
#include "query/search/engine_run.h"

#include "engine/bdd.h"
#include "engine/ic3.h"

// An engine for reachability problems. Without `wants_paths` only the outcome matters. For an
// unbounded problem, OUTCOME_NONE comes with an inductive invariant, which has been certified.
typedef Outcome Decider(EngineRun *run, Reachability problem, bool wants_paths, Lit *invariant);

static Outcome collect_paths(EngineRun *run, Space *space, const GArray *layers) {
    if (run->request.projects)
        return collect_at_length(run, layers->len - 1);

    Pool *pool = run->searcher->task->pool;
    bool wants_many = run->request.traces > most_solutions(run);
    mpz_t count;
    mpz_init(count);
    if (run->request.count || wants_many)
        shortest_paths_count(space, layers, count);
    bool too_many = wants_many && mpz_cmp_ui(count, most_solutions(run)) > 0;
    run->result.count = count_in_decimal(pool, count);
    mpz_clear(count);
    if (too_many && !space_stopped(space))
        return too_many_solutions(run);
    run->result.length = layers->len - 1;
    shortest_paths_list(space, layers, run->request.traces, pool, run->result.traces);
    return OUTCOME_FOUND;
}

static Outcome decide_by_bdd(EngineRun *run, Reachability problem, bool wants_paths,
                             Lit *invariant) {
    Task *task = run->searcher->task;
    g_autoptr(Pool) scratch = pool_new();
    g_autoptr(GArray) layers = ARRAY_OF(Bdd);
    bool is_favoured = suits_bdds(run->paths);
    run->work->bonus = is_favoured ? FEW_BITS_BONUS : 0;
    if (!pay_in_advance(run, PRICE_OF_SPACE))
        return OUTCOME_UNKNOWN;
    run->work->grace = run->work->spent + BUILDING_GRACE;
    run->work->surcharge = is_favoured ? 0 : BUILDING_SURCHARGE;
    Space *space = space_new(scratch, problem.system, task->solver, run->work);
    Bdd from = space_set_within(space, problem.initial, space->states);
    Bdd to = space_set_within(space, problem.target, space->states);
    const Relation *relation = relation_of(
        space, problem.longest > 0 && from != BDD_EMPTY && to != BDD_EMPTY ? LIT_TRUE : LIT_FALSE);
    run->work->surcharge = 0;
    // Where the relation is small, BDDs usually find a plan sooner than bounded search.
    if (!is_favoured && run->work->spent <= run->work->grace && run->paths->at_end == LIT_TRUE)
        run->work->bonus = SMALL_RELATION_BONUS;
    // An invariant usually holds, and chaining shows that much sooner than breadth-first search.
    Bdd reached =
        run->paths->at_end != LIT_TRUE ? relation_reach(space, relation, from, to) : BDD_FULL;
    Outcome outcome = OUTCOME_NONE;
    if (dd_meets(space->diagrams, reached, to)) {
        outcome =
            shortest_paths_find(space, relation, (PathSearch){from, space->states, to, UINT64_MAX},
                                problem.longest, layers);
        if (outcome == OUTCOME_NONE && problem.longest == UNBOUNDED) {
            reached = BDD_EMPTY;
            FOR_INDEX (i, layers->len)
                reached = dd_or(space->diagrams, reached, AT(layers, Bdd, i));
        }
    }
    if (outcome == OUTCOME_NONE && problem.longest == UNBOUNDED)
        *invariant = to == BDD_EMPTY
                         ? LIT_TRUE
                         : space_circuit(space, relation_weaken(space, relation, reached, to));
    if (outcome == OUTCOME_FOUND && wants_paths)
        outcome = collect_paths(run, space, layers);
    if (space_stopped(space) && !run->work->stopped)
        run->result.obstacle = space_obstacle(task->pool, space);
    run->stops_all_engines |= space->is_too_deep;
    if (space_stopped(space))
        return OUTCOME_UNKNOWN;
    return outcome == OUTCOME_NONE && problem.longest == UNBOUNDED
               ? certify_invariant(problem, *invariant, task->solver, run->work)
               : outcome;
}

static Outcome decide_by_ic3(EngineRun *run, Reachability problem, bool wants_paths,
                             Lit *invariant) {
    const Task *task = run->searcher->task;
    Decision decision = ic3_decide(task->pool, problem, task->solver, run->work);
    *invariant = decision.invariant;
    if (decision.outcome != OUTCOME_FOUND || !wants_paths)
        return decision.outcome;
    if (!decision.path || run->request.count || run->request.traces > 1)
        return collect_at_length(run, decision.length);
    run->result.length = decision.length;
    if (run->request.traces > 0)
        list_add(run->result.traces, decision.path);
    return OUTCOME_FOUND;
}

static Outcome decide(EngineRun *run, Decider *decider, PathCondition condition, bool wants_paths) {
    if (condition.condition == NO_LIT || run->work->stopped)
        return OUTCOME_UNKNOWN;
    if (condition.condition == LIT_FALSE)
        return OUTCOME_NONE;
    g_autoptr(Pool) scratch = pool_new();
    Task *task = run->searcher->task;
    Reachability problem = reachability_of(scratch, task->system, condition);
    Lit invariant = NO_LIT;
    Outcome outcome = decider(run, problem, wants_paths, &invariant);
    if (outcome == OUTCOME_NONE && problem.longest == UNBOUNDED &&
        problem.system->variables->len == task->system->variables->len)
        run->result.invariant = invariant;
    return outcome;
}

// Bounded search is not here, as it takes the paths one length at a time.
static Decider *const deciders[ENGINE_COUNT] = {
    [ENGINE_BDD] = decide_by_bdd, [ENGINE_IC3] = decide_by_ic3};

Outcome by_reachability(EngineRun *run) {
    Decider *decider = deciders[run->result.engine];
    const Paths *paths = run->paths;
    PathCondition general = {.shortest = UNBOUNDED};
    bool exact = paths->shortest < paths->longest && paths_in_general(paths, &general);
    for (uint32_t length = paths->shortest; length <= paths->longest; length++) {
        if (length == general.shortest && (exact || paths->longest - length > LONG_RANGE)) {
            Outcome outcome = decide(run, decider, general, exact);
            if (exact || outcome != OUTCOME_FOUND)
                return outcome;
        }
        if (length > paths->task->limits->of[LIMIT_LENGTH])
            return blocked_by(run, LIMIT_LENGTH);
        Outcome outcome =
            decide(run, decider, condition_at_length(paths_condition(paths, length), length), true);
        if (outcome != OUTCOME_NONE)
            return outcome;
    }
    return OUTCOME_NONE;
}
