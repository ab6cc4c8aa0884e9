// Runs the engines as competitors of a portfolio. Every path is validated, and every proof for all
// lengths is certified, before it is returned.
#include "query/search/engine_run.h"

static bool run_engine(Work *work, void *context) {
    EngineRun *run = context;
    SearchResult *result = &run->result;
    run->work = work;
    result->outcome = result->engine == ENGINE_SAT ? by_sat(run) : by_reachability(run);
    return result->outcome != OUTCOME_UNKNOWN || run->stops_all_engines ||
           run->searcher->task->diagnostics->errors > 0;
}

// Looks for a path on which only a few of many interchangeable objects act. Finding none proves
// nothing.
static bool run_with_few(Work *work, void *context) {
    EngineRun *run = context;
    const Paths *paths = run->paths;
    Task *task = paths->task;
    g_assert(paths->formulas->len == 0 && paths->shortest == 0 && paths->from_initial);
    Trace *path = find_path_without(
        task->pool, (Reachability){task->system, task->system->initial, paths->at_end, UNBOUNDED},
        paths->spare, task->solver, work);
    if (!path)
        return false;
    run->result.outcome = OUTCOME_FOUND;
    run->result.length = path->length;
    list_add(run->result.traces, path);
    return true;
}

// Bounded search cannot prove that there is no path of any length, so IC3 runs beside it then.
static bool takes_part(Engine engine, Engine chosen, const Paths *paths) {
    if (engine == ENGINE_IC3 && chosen != ENGINE_IC3)
        return chosen != ENGINE_BDD && paths->longest > paths->task->limits->of[LIMIT_LENGTH];
    return chosen == ENGINE_AUTO || chosen == engine;
}

// BDDs are the likely winner on a long path through few states, IC3 on any other invariant, and
// bounded search on the rest.
static uint64_t handicap_of(Engine engine, const Paths *paths, Request request) {
    const System *system = paths->task->system;
    if (suits_bdds(paths))
        return engine == ENGINE_BDD
                   ? 0
                   : FEW_BITS_HEAD_START + FEW_BITS_START_PER_UNIT * (uint64_t)system_size(system);
    if (paths->longest == UNBOUNDED && paths->formulas->len == 0)
        return engine == ENGINE_IC3 ? 0
                                    : HEAD_START + IC3_HEAD_START * (uint64_t)system_size(system);
    if (paths->longest > SHORT_PATH && system_state_bits(system) <= MODEST_STATE_BITS)
        return engine == ENGINE_BDD ? 0 : MODEST_BITS_HEAD_START;
    if (engine == ENGINE_SAT)
        return 0;
    return paths->longest <= SHORT_PATH && !request.count
               ? SHORT_PATH_HEAD_START + HEAD_START_PER_ATOM * (uint64_t)system->atom_variables->len
               : HEAD_START;
}

// A trace lacks the values of parameters, so whoever adds them checks the conditions.
static bool is_valid(const Paths *paths, const Trace *trace) {
    return (paths->parameters || validate_conditions(paths->task, trace, paths->formulas)) &&
           (!paths->from_initial || validate_initial_state(paths->task, trace));
}

SearchResult search(Searcher *searcher, const Paths *paths, Request request) {
    g_assert(paths->task == searcher->task);
    Task *task = searcher->task;
    EngineRun runs[ENGINE_COUNT];
    Competitor competitors[ENGINE_COUNT];
    uint32_t count = 0;
    EngineRun blank = {
        .searcher = searcher, .paths = paths, .request = request, .result.invariant = NO_LIT};
    Engine chosen = task->model->settings.engine;
    for (Engine engine = ENGINE_SAT; engine < ENGINE_COUNT; engine++) {
        if (!takes_part(engine, chosen, paths))
            continue;
        runs[count] = blank;
        runs[count].result.engine = engine;
        competitors[count] =
            (Competitor){run_engine, &runs[count], handicap_of(engine, paths, request)};
        count++;
    }
    if (paths->spare && takes_part(ENGINE_SAT, chosen, paths)) {
        runs[count] = blank;
        runs[count].result.engine = ENGINE_SAT;
        competitors[count] = (Competitor){
            run_with_few, &runs[count],
            FEW_OBJECTS_HANDICAP + PRICE_OF_KNOWN_STATE * (uint64_t)system_size(task->system)};
        count++;
    }
    FOR_INDEX (i, count)
        runs[i].result.traces = pool_list(task->pool);
    task->work.cleared = paths->shortest;
    uint32_t winner = portfolio_run(competitors, count, &task->work,
                                    request.shows_progress ? task->model->settings.listener : NULL);
    SearchResult result = runs[winner == NO_INDEX ? 0 : winner].result;
    result.cleared = task->work.cleared;
    result.may_be_longer = winner != NO_INDEX && competitors[winner].run == run_with_few &&
                           result.cleared < result.length;
    bool is_out_of_work = winner == NO_INDEX && task->work.stopped;
    FOR_EACH (Trace, trace, result.traces) {
        if (result.outcome != OUTCOME_FOUND)
            break;
        Acceptance acceptance = task_accept_trace(task, trace);
        is_out_of_work |= acceptance == TRACE_OUT_OF_WORK;
        if (acceptance != TRACE_ACCEPTED || !is_valid(paths, trace))
            result.outcome = OUTCOME_UNKNOWN;
    }
    if (is_out_of_work) {
        result.outcome = OUTCOME_UNKNOWN;
        result.obstacle = task_advice(task, LIMIT_WORK);
    }
    if (result.outcome != OUTCOME_FOUND)
        g_ptr_array_set_size(result.traces, 0);
    return result;
}
