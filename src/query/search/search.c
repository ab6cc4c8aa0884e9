// Runs bounded search, BDDs and IC3 as competitors of a portfolio. Bounded search takes one length
// at a time. The other two get the question as a reachability problem. Every path is validated, and
// every proof for all lengths is certified, before it is returned.
#include "query/search.h"

#include "engine/bdd.h"
#include "engine/ic3.h"
#include "engine/portfolio.h"

#include "query/search/tuning.h"

typedef struct {
    Searcher *searcher;
    const Paths *paths;
    Request request;
    Work *work;
    SearchResult result;

    bool stops_all_engines; // the paths are too long or too many for any engine
} EngineRun;

static void drop_unrolling(void *searcher) {
    pool_free(((Searcher *)searcher)->pool);
}

Searcher *searcher_new(Task *task) {
    return pool_adopt(task->pool, POOL_INIT(task->pool, Searcher, .task = task), drop_unrolling);
}

static Outcome blocked_by(EngineRun *run, Limit limit) {
    if (!run->work->stopped)
        run->result.obstacle = task_advice(run->searcher->task, limit);
    return OUTCOME_UNKNOWN;
}

// Encoding a large system cannot be interrupted, so it is charged first. Another engine may then
// win before it starts.
static bool pay_in_advance(EngineRun *run, uint64_t price) {
    return work_spend(run->work, price * system_size(run->searcher->task->system));
}

static uint64_t most_solutions(const EngineRun *run) {
    return (uint64_t)run->searcher->task->limits->of[LIMIT_SOLUTIONS];
}

static Outcome too_many_solutions(EngineRun *run) {
    run->stops_all_engines = true;
    return blocked_by(run, LIMIT_SOLUTIONS);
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
    sat_assume(sat, guard);
    Outcome outcome = sat_solve(sat, run->work);
    run->result.length = length;
    if (outcome == OUTCOME_FOUND)
        outcome = collect_models(run, searcher->unrolling, guard);
    SAT_CLAUSE(sat, lit_not(guard));
    return outcome;
}

static Outcome by_sat(EngineRun *run) {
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

// An engine for reachability problems. Without `wants_paths` only the outcome matters. For an
// unbounded problem, OUTCOME_NONE comes with an inductive invariant, which has been certified.
typedef Outcome Decider(EngineRun *run, Reachability problem, bool wants_paths, Lit *invariant);

// Gets the paths by bounded search, once another engine has found their length.
static Outcome collect_at_length(EngineRun *run, uint32_t length) {
    Searcher own = {.task = run->searcher->task};
    Outcome outcome = solve_at_length(run, &own, length);
    drop_unrolling(&own);
    if (outcome == OUTCOME_NONE)
        report_error(own.task->diagnostics, NO_SPAN,
                     "internal error: an engine found a path that bounded search does not");
    return outcome == OUTCOME_FOUND ? outcome : OUTCOME_UNKNOWN;
}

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

// A set of its states cannot then be a large BDD, and BDDs are the likely winner.
static bool has_few_bits(const System *system) {
    return system_state_bits(system) <= FEW_STATE_BITS;
}

static Outcome decide_by_bdd(EngineRun *run, Reachability problem, bool wants_paths,
                             Lit *invariant) {
    Task *task = run->searcher->task;
    g_autoptr(Pool) scratch = pool_new();
    g_autoptr(GArray) layers = ARRAY_OF(Bdd);
    if (!pay_in_advance(run, PRICE_OF_SPACE))
        return OUTCOME_UNKNOWN;
    run->work->grace = run->work->spent + BUILDING_GRACE;
    run->work->surcharge = has_few_bits(task->system) ? 0 : BUILDING_SURCHARGE;
    Space *space = space_new(scratch, problem.system, task->solver, run->work);
    Bdd from = space_set_within(space, problem.initial, space->states);
    Bdd to = space_set_within(space, problem.target, space->states);
    const Relation *relation = relation_of(
        space, problem.longest > 0 && from != BDD_EMPTY && to != BDD_EMPTY ? LIT_TRUE : LIT_FALSE);
    run->work->surcharge = 0;
    // Where the relation is small, BDDs usually find a plan sooner than bounded search.
    run->work->is_promising =
        run->work->spent <= run->work->grace && run->paths->at_end == LIT_TRUE;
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

// Each length below `general.shortest` is a problem of its own. All the others are one problem if
// the general condition is exact. If it over-approximates, it can only prove that there is no path.
static Outcome by_reachability(EngineRun *run, Decider *decider) {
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

// Bounded search is not here, as it takes the paths one length at a time.
static Decider *const deciders[ENGINE_COUNT] = {
    [ENGINE_BDD] = decide_by_bdd, [ENGINE_IC3] = decide_by_ic3};

static bool run_engine(Work *work, void *context) {
    EngineRun *run = context;
    SearchResult *result = &run->result;
    run->work = work;
    result->outcome =
        result->engine == ENGINE_SAT ? by_sat(run) : by_reachability(run, deciders[result->engine]);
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

// IC3 is the likely winner on an invariant, and bounded search on anything else.
static uint64_t handicap_of(Engine engine, const Paths *paths, Request request) {
    const System *system = paths->task->system;
    if (paths->longest == UNBOUNDED && paths->formulas->len == 0)
        return engine == ENGINE_IC3 ? 0
                                    : HEAD_START + IC3_HEAD_START * (uint64_t)system_size(system);
    if (engine == ENGINE_SAT)
        return 0;
    return paths->longest <= SHORT_PATH && !request.count
               ? SHORT_PATH_HEAD_START + HEAD_START_PER_ATOM * (uint64_t)system->atom_variables->len
               : HEAD_START;
}

// Bounded search keeps its share on short paths, where it needs little.
static uint32_t penalty_of(Engine engine, const Paths *paths) {
    return engine != ENGINE_BDD && paths->longest > SHORT_PATH && has_few_bits(paths->task->system)
               ? FEW_BITS_PENALTY
               : 0;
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
            (Competitor){run_engine, &runs[count], handicap_of(engine, paths, request),
                         penalty_of(engine, paths)};
        count++;
    }
    if (paths->spare && takes_part(ENGINE_SAT, chosen, paths)) {
        runs[count] = blank;
        runs[count].result.engine = ENGINE_SAT;
        competitors[count] = (Competitor){
            run_with_few, &runs[count],
            FEW_OBJECTS_HANDICAP + PRICE_OF_KNOWN_STATE * (uint64_t)system_size(task->system), 0};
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
