#include "query/linear/fair_search.h"

#include "engine/bdd.h"
#include "engine/ic3.h"
#include "engine/portfolio.h"
#include "query/linear/tuning.h"
#include "theory/approximation.h"

typedef struct {
    Task *task;
    Liveness problem;
    LassoProblem lassos;
    Work *work;
    SearchResult result;
} EngineRun;

static Outcome blocked_by(EngineRun *run, Limit limit) {
    run->result.obstacle = task_advice(run->task, limit);
    return OUTCOME_UNKNOWN;
}

static Outcome found(EngineRun *run, Trace *trace, uint32_t loop) {
    trace->loop = loop;
    run->result.length = trace->length;
    list_add(run->result.traces, trace);
    return OUTCOME_FOUND;
}

// The step at which the loop of the solver's model starts. Later models under `guard` keep it.
static uint32_t fix_loop(const EngineRun *run, Unrolling *unrolling, Lit guard) {
    Encoder *encoder = unrolling->encoder;
    uint32_t loop = 0;
    while (!encoder_holds(encoder, shift(unrolling->shifter, run->lassos.in_loop, loop + 1)))
        loop++;
    g_assert(loop < unrolling->length);
    Lit before = shift(unrolling->shifter, run->lassos.in_loop, loop);
    Lit after = shift(unrolling->shifter, run->lassos.in_loop, loop + 1);
    encoder_require(encoder, guard, circuit_and(encoder->circuit, lit_not(before), after));
    return loop;
}

// A lasso, or else a path to an end, that is as long as the unrolling.
static Outcome solve_for(EngineRun *run, Unrolling *unrolling, bool is_lasso) {
    Pool *pool = run->task->pool;
    Sat *sat = unrolling->encoder->sat;
    Lit target = is_lasso ? run->lassos.problem.target : run->problem.ends;
    if (target == LIT_FALSE)
        return OUTCOME_NONE;
    Lit guard = unrolling_guard(unrolling, shift(unrolling->shifter, target, unrolling->length));
    sat_assume(sat, guard);
    Outcome outcome = sat_solve(sat, run->work);
    if (outcome != OUTCOME_FOUND) {
        SAT_CLAUSE(sat, lit_not(guard));
        return outcome;
    }
    Trace *trace = unrolling_trace(unrolling, pool);
    uint32_t loop = is_lasso ? fix_loop(run, unrolling, guard) : NO_INDEX;
    return found(run, unrolling_simplify(unrolling, pool, guard, trace), loop);
}

// On the system for liveness as safety, bounded search is the linear encoding of Biere, Heljanko,
// Junttila, Latvala and Schuppan ("Linear encodings of bounded LTL model checking", 2006). Once it
// has done `budget` work, it tries no further length.
static Outcome solve_at_lengths(EngineRun *run, uint32_t shortest, uint32_t longest,
                                uint64_t budget) {
    g_autoptr(Pool) scratch = pool_new();
    Task *task = run->task;
    Reachability problem = run->lassos.problem;
    uint64_t before = run->work->done;
    Unrolling *unrolling = unrolling_from(scratch, problem.system, task->solver, problem.initial);
    for (;;) {
        bool is_tried = unrolling->length >= shortest;
        Outcome outcome = is_tried ? solve_for(run, unrolling, false) : OUTCOME_NONE;
        if (is_tried && outcome == OUTCOME_NONE)
            outcome = solve_for(run, unrolling, true);
        if (outcome != OUTCOME_NONE || unrolling->length == longest ||
            run->work->done - before > budget)
            return outcome;
        uint32_t size = circuit_size(task->circuit);
        if (size > task->limits->of[LIMIT_GATES])
            return blocked_by(run, LIMIT_GATES);
        unrolling_extend(unrolling);
        if (run->result.engine == ENGINE_SAT)
            run->work->surcharge = unrolling->length / STEPS_PER_SURCHARGE;
        if (!work_spend(run->work, WORK_PER_GATE * (uint64_t)(circuit_size(task->circuit) - size) +
                                       unrolling->length))
            return OUTCOME_UNKNOWN;
    }
}

static Outcome by_sat(EngineRun *run) {
    run->lassos = lasso_problem(run->task->pool, run->problem, NULL);
    uint32_t longest = (uint32_t)run->task->limits->of[LIMIT_LENGTH];
    Outcome outcome = solve_at_lengths(run, 0, longest, UINT64_MAX);
    return outcome == OUTCOME_NONE ? blocked_by(run, LIMIT_LENGTH) : outcome;
}

static Outcome decide_by_ic3(EngineRun *run) {
    Task *task = run->task;
    Reachability problem = run->lassos.problem;
    problem.target = circuit_or(task->circuit, problem.target, run->problem.ends);
    Decision decision = ic3_decide(task->pool, problem, task->solver, run->work);
    if (decision.outcome != OUTCOME_FOUND)
        return decision.outcome;
    Outcome outcome = solve_at_lengths(run, decision.length, decision.length, UINT64_MAX);
    if (outcome == OUTCOME_NONE)
        report_error(task->diagnostics, NO_SPAN,
                     "internal error: an engine found a path that bounded search does not");
    return outcome == OUTCOME_FOUND ? outcome : OUTCOME_UNKNOWN;
}

// Marks the fluents that the loop fails to restore, and the others of their families. Returns
// whether there are any.
static bool compare_more(const System *system, const Trace *trace, bool *is_compared) {
    const Signature *signature = system->theory->signature;
    g_autoptr(GHashTable) families = g_hash_table_new(NULL, NULL);
    FOR_VALUE (Var, variable, system->variables) {
        if (variable.lifetime == PER_STATE && variable.constant != NO_INDEX &&
            trace_step(trace, trace->loop)[variable.constant] !=
                trace_step(trace, trace->length)[variable.constant])
            g_hash_table_add(families, (Family *)constant_at(signature, variable.constant)->family);
    }
    FOR_INDEX (index, system->variables->len) {
        uint32_t constant = system_variable(system, index).constant;
        is_compared[index] |=
            constant != NO_INDEX &&
            g_hash_table_contains(families, constant_at(signature, constant)->family);
    }
    return g_hash_table_size(families) > 0;
}

// A lemma about a state and its copy is hard to generalise, and most fluents have no part in the
// proof. So a loop need at first restore only the auxiliary variables, and each false lasso adds
// fluents to those (Daniel, Cimatti, Griggio, Tonetta and Mover, "Infinite-state liveness-to-safety
// via implicit abstraction and well-founded relations", 2016).
static Outcome by_ic3(EngineRun *run) {
    const System *system = run->problem.system;
    g_autofree bool *is_compared = g_new(bool, system->variables->len + 1);
    FOR_INDEX (index, system->variables->len)
        is_compared[index] = system_variable(system, index).constant == NO_INDEX;
    for (;;) {
        g_autoptr(Pool) scratch = pool_new();
        run->lassos = lasso_problem(scratch, run->problem, is_compared);
        // IC3 is slow to find a path, so the short false lassos are left to bounded search.
        Outcome outcome = solve_at_lengths(run, 0, PROBE_LENGTH, PROBE_WORK);
        if (outcome == OUTCOME_NONE)
            outcome = decide_by_ic3(run);
        const Trace *trace = outcome == OUTCOME_FOUND ? run->result.traces->pdata[0] : NULL;
        if (!trace || trace->loop == NO_INDEX || !compare_more(system, trace, is_compared))
            return outcome;
        g_ptr_array_set_size(run->result.traces, 0);
    }
}

static Outcome search_space(EngineRun *run, Liveness problem, bool wants_path) {
    g_autoptr(Pool) scratch = pool_new();
    Task *task = run->task;
    Space *space = space_new(scratch, problem.system, task->solver, run->work);
    Bdd initial = space_set_within(space, problem.initial, space->states);
    Bdd reachable = relation_bound_reach(space, relation_of(space, LIT_TRUE), initial);
    Bdd ends = space_set_within(space, problem.ends, reachable);
    Bdd finally = dd_or(space->diagrams, ends, space_set_within(space, problem.finally, reachable));
    FairStates fair =
        fair_states(space, (FairPaths){LIT_TRUE, problem.fairness, reachable, finally, ends});
    PathBuilder path = path_builder(space, scratch, dd_and(space->diagrams, initial, fair.starts));
    bool has_path = path.here != BDD_EMPTY;
    uint32_t loop = has_path && wants_path ? fair_lasso(&path, &fair) : NO_INDEX;
    if (space_stopped(space)) {
        run->result.obstacle = space_obstacle(task->pool, space);
        return OUTCOME_UNKNOWN;
    }
    if (has_path && wants_path)
        return found(run, walk_trace(&path.walk, task->pool), loop);
    return has_path ? OUTCOME_FOUND : OUTCOME_NONE;
}

// An abstraction without a fair path shows that the system has none. More fluents become visible
// for as long as it is much smaller than the system.
static bool is_refuted_abstractly(EngineRun *run) {
    const System *whole = run->problem.system;
    g_autoptr(GArray) seeds = indices_new();
    indices_add(seeds, run->problem.ends);
    indices_add(seeds, run->problem.finally);
    FOR_VALUE (Fairness, constraint, run->problem.fairness) {
        indices_add(seeds, constraint.premise);
        indices_add(seeds, constraint.response);
    }
    g_autofree bool *visible = g_new0(bool, whole->variables->len + 1);
    while (work_spend(run->work, system_size(whole))) {
        g_autoptr(Pool) scratch = pool_new();
        uint32_t refiner = choose_visible(whole, seeds, visible);
        Liveness problem = run->problem;
        problem.system = may_abstract(scratch, whole, seeds, visible, &problem.initial);
        uint32_t hidden = system_state_bits(whole) - system_state_bits(problem.system);
        if (hidden * 100 <= system_state_bits(run->task->model->system) * LEAST_INVISIBLE_PERCENT)
            break;
        Outcome outcome = search_space(run, problem, false);
        if (outcome != OUTCOME_FOUND || refiner == NO_INDEX)
            return outcome == OUTCOME_NONE;
        visible[refiner] = true;
    }
    return false;
}

static Outcome by_bdd(EngineRun *run) {
    return is_refuted_abstractly(run) ? OUTCOME_NONE : search_space(run, run->problem, true);
}

static bool run_engine(Work *work, void *context) {
    static Outcome (*const engines[ENGINE_COUNT])(EngineRun *) = {
        [ENGINE_SAT] = by_sat, [ENGINE_BDD] = by_bdd, [ENGINE_IC3] = by_ic3};
    EngineRun *run = context;
    run->work = work;
    run->result.outcome = engines[run->result.engine](run);
    return run->result.outcome != OUTCOME_UNKNOWN || run->task->diagnostics->errors > 0;
}

// Bounded search cannot prove that there is no path, so IC3 runs beside it.
static bool takes_part(Engine engine, Engine chosen) {
    return chosen == ENGINE_AUTO || chosen == engine ||
           (chosen == ENGINE_SAT && engine == ENGINE_IC3);
}

SearchResult search_fair_path(Task *task, Liveness problem) {
    Engine chosen = task->model->settings.engine;
    EngineRun runs[ENGINE_COUNT];
    Competitor competitors[ENGINE_COUNT];
    uint32_t count = 0;
    for (Engine engine = ENGINE_SAT; engine < ENGINE_COUNT; engine++) {
        if (!takes_part(engine, chosen))
            continue;
        runs[count] = (EngineRun){
            .task = task,
            .problem = problem,
            .result = {.engine = engine, .traces = pool_list(task->pool), .invariant = NO_LIT}};
        competitors[count] =
            (Competitor){run_engine, &runs[count], engine == ENGINE_SAT ? 0 : HEAD_START};
        count++;
    }
    uint32_t winner = portfolio_run(competitors, count, &task->work, NULL);
    SearchResult result = runs[winner == NO_INDEX ? 0 : winner].result;
    if (winner == NO_INDEX) {
        result.outcome = OUTCOME_UNKNOWN;
        result.obstacle = task->work.stopped ? task_advice(task, LIMIT_WORK) : result.obstacle;
    }
    return result;
}
