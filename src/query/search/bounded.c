// Bounded search, which takes one length at a time.
#include "query/search/engine_run.h"

static void drop_unrolling(void *searcher) {
    pool_free(((Searcher *)searcher)->pool);
}

Searcher *searcher_new(Task *task) {
    return pool_adopt(task->pool, POOL_INIT(task->pool, Searcher, .task = task), drop_unrolling);
}

// The solver has a model. Takes its path, and enumerates as many others as the request needs.
static Outcome collect_models(EngineRun *run, Unrolling *unrolling, Lit guard) {
    Pool *pool = run->searcher->task->pool;
    GPtrArray *traces = run->result.traces;
    if (!run->request.count && run->request.traces <= 1) {
        if (run->request.traces)
            list_add(traces,
                     unrolling_simplify(unrolling, pool, guard, unrolling_trace(unrolling, pool)));
        return OUTCOME_FOUND;
    }
    uint64_t count = 0;
    Outcome more = OUTCOME_FOUND;
    while (more == OUTCOME_FOUND) {
        g_autoptr(Pool) scratch = pool_new();
        bool kept = count++ < run->request.traces;
        if (kept && count > most_solutions(run))
            return too_many_solutions(run);
        Trace *trace = unrolling_trace(unrolling, kept ? pool : scratch);
        if (kept)
            list_add(traces, trace);
        if (!run->request.count && count == run->request.traces)
            return OUTCOME_FOUND;
        if (run->request.projects)
            unrolling_exclude_shown(unrolling, guard, trace);
        else
            unrolling_exclude(unrolling, guard, trace);
        // Each excluded path slows every later call.
        work_spend(run->work, (uint64_t)trace->width * (trace->length + 1) * 4 + count);
        sat_assume(unrolling->encoder->sat, guard);
        more = sat_solve(unrolling->encoder->sat, run->work);
    }
    run->result.count = pool_printf(pool, "%" G_GUINT64_FORMAT, count);
    return more == OUTCOME_NONE ? OUTCOME_FOUND : OUTCOME_UNKNOWN;
}

// The conjuncts that are about the first state alone.
static Lit first_state_part(Task *task, Lit condition) {
    g_autoptr(Pool) scratch = pool_new();
    Fold *ranges = step_ranges_new(scratch, task->system);
    g_autoptr(GArray) conjuncts = circuit_conjuncts(task->circuit, condition);
    uint32_t opened = gate_open(task->circuit);
    FOR_VALUE (Lit, conjunct, conjuncts) {
        if (step_range(ranges, conjunct).last == 0)
            gate_add(task->circuit, conjunct);
    }
    return gate_close_and(task->circuit, opened);
}

static Outcome solve_at_length(EngineRun *run, Searcher *searcher, uint32_t length) {
    Task *task = searcher->task;
    Lit condition = paths_condition(run->paths, length);
    if (condition == NO_LIT || condition == LIT_FALSE)
        return condition == NO_LIT ? OUTCOME_UNKNOWN : OUTCOME_NONE;

    Lit start = run->paths->longest > SHORT_PATH ? first_state_part(task, condition)
                : run->paths->from_initial       ? task->system->initial
                                                 : LIT_TRUE;
    // A longer unrolling cannot be reused: its extra steps would exclude paths that end in a dead
    // end.
    if (!searcher->unrolling || searcher->unrolling->length > length ||
        searcher->unrolling->start != start || ++searcher->uses > MOST_USES) {
        if (!pay_in_advance(run, start == LIT_TRUE ? PRICE_OF_STATE : PRICE_OF_KNOWN_STATE))
            return OUTCOME_UNKNOWN;
        searcher->uses = 0;
        pool_free(searcher->pool);
        searcher->pool = pool_new();
        searcher->unrolling = unrolling_from(searcher->pool, task->system, task->solver, start);
        // In a shortest plan many actions occur, so true is the better default phase.
        if (run->paths->shortest < run->paths->longest && run->paths->at_end == LIT_TRUE)
            sat_guess_true(searcher->unrolling->encoder->sat);
    }
    while (searcher->unrolling->length < length) {
        uint32_t size = circuit_size(task->circuit);
        if (size > task->limits->of[LIMIT_GATES])
            return blocked_by(run, LIMIT_GATES);
        if (searcher->unrolling->length == 0 && !pay_in_advance(run, PRICE_OF_TRANSITION))
            return OUTCOME_UNKNOWN;
        unrolling_extend(searcher->unrolling);
        searcher->uses = 0;
        if (!work_spend(run->work, WORK_PER_GATE * (uint64_t)(circuit_size(task->circuit) - size)))
            return OUTCOME_UNKNOWN;
    }
    Sat *sat = searcher->unrolling->encoder->sat;
    Lit guard = unrolling_guard(searcher->unrolling, condition);
    Outcome outcome = solve_with_sums(task, searcher->unrolling, guard, run->work);
    run->result.length = length;
    if (outcome == OUTCOME_FOUND)
        outcome = collect_models(run, searcher->unrolling, guard);
    SAT_CLAUSE(sat, lit_not(guard));
    return outcome;
}

Outcome by_sat(EngineRun *run) {
    const Paths *paths = run->paths;
    for (uint32_t length = paths->shortest; length <= paths->longest; length++) {
        if (length > paths->task->limits->of[LIMIT_LENGTH])
            return blocked_by(run, LIMIT_LENGTH);
        run->work->surcharge = paths->shortest < paths->longest ? length / STEPS_PER_SURCHARGE : 0;
        Outcome outcome = work_spend(run->work, length)
                              ? solve_at_length(run, run->searcher, length)
                              : OUTCOME_UNKNOWN;
        if (outcome != OUTCOME_NONE)
            return outcome;
        work_note_cleared(run->work, length + 1);
    }
    return OUTCOME_NONE;
}

Outcome collect_at_length(EngineRun *run, uint32_t length) {
    Searcher own = {.task = run->searcher->task};
    Outcome outcome = solve_at_length(run, &own, length);
    drop_unrolling(&own);
    if (outcome == OUTCOME_NONE)
        report_error(own.task->diagnostics, NO_SPAN,
                     "internal error: an engine found a path that bounded search does not");
    return outcome == OUTCOME_FOUND ? outcome : OUTCOME_UNKNOWN;
}
