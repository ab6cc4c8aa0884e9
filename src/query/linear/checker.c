// Builds the product for a claim, chooses the search, and validates the counterexample.
#include "query/linear.h"

#include "query/linear/dead_ends.h"
#include "query/linear/evaluation.h"
#include "query/linear/fair_search.h"
#include "query/linear/shortening.h"
#include "query/linear/tableau.h"
#include "query/linear/tuning.h"

struct LinearChecker {
    Task *task;
    const Question *question;
    const GArray *fairness;
    DeadEnds dead_ends;
    Lit fair_when_idle;
    Outcome has_fair_path; // from an initial state
};

// The search for a fair path on which a claim is false, for some values of its variables.
typedef struct {
    LinearChecker *checker;
    Pool *pool;
    const Expr *claim;
    const GPtrArray *variables;
    const uint32_t *from; // the first state, by constant; NULL: any initial state
    Bindings bindings;    // of the `by` variables, and at last of the others too
    Task *product;        // whose system has the parameters and the tableau
    Tableau tableau;
} Refutation;

LinearChecker *linear_checker_new(Task *task, const Question *question) {
    LinearChecker *checker =
        POOL_INIT(task->pool, LinearChecker, task, question, task_fairness(task, false),
                  dead_ends_new(task), LIT_TRUE, OUTCOME_UNKNOWN);
    if (task->diagnostics->errors == 0 && checker->dead_ends.suspected != LIT_FALSE)
        checker->fair_when_idle = task_fair_when_idle(task);
    return checker;
}

static Refutation refutation_of(LinearChecker *checker, Pool *pool, const Expr *claim,
                                const GPtrArray *variables) {
    return (Refutation){.checker = checker,
                        .pool = pool,
                        .claim = expr_distribute_guards(pool, claim),
                        .variables = variables,
                        .bindings = checker->task->grounder->bindings};
}

// The free variables become parameters, so that one search covers all their values.
static void build_product(Refutation *refutation) {
    Pool *pool = refutation->pool;
    const LinearChecker *checker = refutation->checker;
    const Task *task = checker->task;
    const Parameters *parameters =
        parameters_new(task_new(pool, task->model), refutation->variables, 0);
    refutation->product = parameters->task;
    refutation->product->grounder->bindings = refutation->bindings;
    System *system = (System *)parameters->task->system;
    Lit initial =
        refutation->from ? system_state_lit(task->system, refutation->from) : system->initial;
    FOR_EACH (const Variable, variable, refutation->variables) {
        g_assert(sort_size(variable->sort) > 0);
        // Such a parameter has a second value, which stands for nothing.
        if (sort_size(variable->sort) == 1)
            initial = circuit_and(task->circuit, initial,
                                  var_lit(system, AT(parameters->of, Var, variable->slot), 0, 0));
    }
    LtlFormula negation =
        ltl_ground(parameters, refutation->claim, checker->dead_ends.suspected != LIT_FALSE);
    negation.root = ltl_not(negation.root);
    Tableau *tableau = &refutation->tableau;
    *tableau = tableau_add(pool, system, &negation);
    tableau->initial = circuit_and(task->circuit, tableau->initial, initial);
    g_array_append_vals(tableau->fairness, checker->fairness->data, checker->fairness->len);
}

static SearchResult undecided(SearchResult found, const char *obstacle) {
    found.outcome = OUTCOME_UNKNOWN;
    found.obstacle = obstacle;
    return found;
}

// Finds a path to one of the `ends` or, if `wants_lassos`, a fair lasso, and checks it against the
// laws.
static SearchResult search_product(Refutation *refutation, Lit ends, bool wants_lassos) {
    Task *task = refutation->checker->task;
    Task *product = refutation->product;
    const Tableau *tableau = &refutation->tableau;
    Paths paths = paths_between(product, tableau->initial, ends, 0, UNBOUNDED);
    product->work = task->work;
    SearchResult found =
        wants_lassos ? search_fair_path(product, (Liveness){product->system, tableau->initial, ends,
                                                            tableau->finally, tableau->fairness})
                     : search(searcher_new(product), &paths, (Request){.traces = 1});
    task->work = product->work;
    if (found.outcome == OUTCOME_FOUND && wants_lassos &&
        task_accept_trace(task, found.traces->pdata[0]) != TRACE_ACCEPTED)
        return undecided(found, task_advice(task, LIMIT_WORK));
    return found;
}

static bool refutes(Refutation *refutation, const Trace *trace) {
    return path_refutes_some(refutation->checker->task, trace, refutation->claim,
                             refutation->variables, &refutation->bindings);
}

// An error that is already there may be the cause.
static SearchResult mismatch(const Refutation *refutation, SearchResult found, const char *fault) {
    Diagnostics *diagnostics = refutation->checker->task->diagnostics;
    if (diagnostics->errors == 0)
        report_error(diagnostics, refutation->checker->question->span,
                     "internal error: an engine gave a path that %s", fault);
    return undecided(found, NULL);
}

static bool state_satisfies(const Task *task, const uint32_t *positions, Lit condition) {
    g_autoptr(Pool) scratch = pool_new();
    Moment moment = {.positions = positions};
    return fold_lit(moment_evaluator(scratch, task->system, &moment), condition) == LIT_TRUE;
}

static SearchResult validated(Refutation *refutation, SearchResult found) {
    Task *task = refutation->checker->task;
    const Trace *trace = found.traces->pdata[0];
    bool starts_right = refutation->from
                            ? state_satisfies(task, trace_step(trace, 0),
                                              system_state_lit(task->system, refutation->from))
                            : validate_initial_state(task, trace);
    if (!starts_right || !validate_loop(task, trace, LOOPS_FAIR) || !refutes(refutation, trace))
        return mismatch(refutation, found, "is no counterexample");
    return found;
}

static SearchResult find_fair_path(LinearChecker *checker, Pool *pool, const uint32_t *from);

// A path that stops is a counterexample if it refutes the claim whatever follows and a fair path
// can follow, or if it has come to a dead end that it refutes the claim by staying in. The search
// is repeated if either hope proves false.
static SearchResult refute(Refutation *refutation, bool may_be_invariant) {
    LinearChecker *checker = refutation->checker;
    Task *task = checker->task;
    build_product(refutation);
    const Tableau *tableau = &refutation->tableau;
    bool wants_lassos = !may_be_invariant || !tableau->is_co_safety;
    SearchResult found = {.outcome = OUTCOME_UNKNOWN};
    while (task->diagnostics->errors == 0) {
        bool wants_prefixes = !wants_lassos || checker->fairness->len == 0;
        Lit stuck =
            circuit_and(task->circuit, checker->dead_ends.suspected, checker->fair_when_idle);
        Lit ends =
            circuit_or(task->circuit, circuit_and(task->circuit, stuck, tableau->accepts_idling),
                       wants_prefixes ? tableau->is_fulfilled : LIT_FALSE);
        found = search_product(refutation, ends, wants_lassos);
        if (found.outcome != OUTCOME_FOUND)
            return found;
        Trace *trace = found.traces->pdata[0];
        const uint32_t *last = trace_step(trace, trace->length);
        if (trace->loop != NO_INDEX)
            return validated(refutation, found);
        if (wants_prefixes && refutes(refutation, trace)) {
            SearchResult rest = checker->fairness->len > 0
                                    ? find_fair_path(checker, refutation->pool, last)
                                    : found;
            if (rest.outcome == OUTCOME_FOUND)
                return validated(refutation, found);
            if (rest.outcome == OUTCOME_UNKNOWN)
                return undecided(found, rest.obstacle);
            wants_lassos = true;
            continue;
        }
        if (!state_satisfies(task, last, stuck))
            return mismatch(refutation, found, "is no counterexample");
        Outcome moves = dead_ends_refine(&checker->dead_ends, last);
        if (moves == OUTCOME_UNKNOWN)
            return undecided(found, task_advice(task, LIMIT_WORK));
        if (moves == OUTCOME_NONE) {
            trace->loop = trace->length;
            return validated(refutation, found);
        }
    }
    return undecided(found, NULL);
}

// The fair paths are the counterexamples to `false`.
static SearchResult find_fair_path(LinearChecker *checker, Pool *pool, const uint32_t *from) {
    Refutation refutation = refutation_of(
        checker, pool, expr_truth(pool, false, checker->question->span), pool_list(pool));
    refutation.from = from;
    return refute(&refutation, false);
}

static void record(const Task *task, SearchResult found, Result *result) {
    if (found.outcome != OUTCOME_UNKNOWN)
        return;
    result->verdict = VERDICT_UNKNOWN;
    result->remark = found.obstacle ? pool_printf(task->pool, "%s", found.obstacle) : NULL;
}

static void add_counterexample(Refutation *refutation, Trace *trace, Result *result) {
    Task *task = refutation->checker->task;
    shorten_counterexample(task, trace, refutation->claim, &refutation->bindings);
    if (!path_refutes(task, trace, refutation->claim, &refutation->bindings)) {
        record(task, mismatch(refutation, (SearchResult){0}, "is no counterexample"), result);
        return;
    }
    Trace *kept = trace_new(task->pool, task->theory->signature, trace->length);
    kept->loop = trace->loop;
    memcpy(kept->positions, trace->positions,
           ((size_t)trace->length + 1) * trace->width * sizeof(uint32_t));
    list_add(result->traces, kept);
    result_bind(result, &refutation->bindings);
    result->length = kept->length;
    result->verdict = VERDICT_FAILS;
}

static bool has_initial_state(Task *task) {
    Paths states = paths_between(task, task->system->initial, LIT_TRUE, 0, 0);
    return search(searcher_new(task), &states, (Request){0}).outcome != OUTCOME_NONE;
}

// A claim without a counterexample holds only if there is a path for it to speak of.
static void require_fair_path(LinearChecker *checker, Pool *pool, Result *result) {
    if (checker->has_fair_path == OUTCOME_UNKNOWN) {
        SearchResult some = find_fair_path(checker, pool, NULL);
        checker->has_fair_path = some.outcome;
        record(checker->task, some, result);
    }
    if (checker->has_fair_path == OUTCOME_UNKNOWN)
        return;
    result->verdict = checker->has_fair_path == OUTCOME_FOUND ? VERDICT_HOLDS : VERDICT_VACUOUS;
    if (result->verdict == VERDICT_VACUOUS && has_initial_state(checker->task))
        result->remark = "no path from an initial state is fair";
}

void linear_judge(LinearChecker *checker, Result *result) {
    g_autoptr(Pool) scratch = pool_new();
    const Question *question = checker->question;
    result->longest = UNBOUNDED;
    Refutation refutation =
        refutation_of(checker, scratch, question->claim, property_variables(scratch, question));
    FOR_EACH (const Variable, variable, refutation.variables) {
        if (sort_size(variable->sort) > 0)
            continue;
        result->verdict = VERDICT_VACUOUS;
        result->remark = pool_printf(checker->task->pool, "'%s' has no values", variable->name);
        return;
    }
    SearchResult found = refute(&refutation, true);
    result->engine = found.engine;
    record(checker->task, found, result);
    if (found.outcome == OUTCOME_FOUND)
        add_counterexample(&refutation, found.traces->pdata[0], result);
    else if (found.outcome == OUTCOME_NONE)
        require_fair_path(checker, scratch, result);
}

bool linear_claim_holds(const Expr *claim, void *context) {
    g_autoptr(Pool) scratch = pool_new();
    LinearChecker *checker = context;
    diagnostics_restart(checker->task->diagnostics);
    Refutation refutation = refutation_of(checker, scratch, claim, checker->question->variables);
    return !checker->task->work.stopped && refute(&refutation, true).outcome == OUTCOME_NONE;
}

// NULL if there is none, or the work runs out.
static const Trace *find_dead_end(LinearChecker *checker) {
    Task *task = checker->task;
    Searcher *searcher = searcher_new(task);
    while (checker->dead_ends.suspected != LIT_FALSE) {
        Paths paths = paths_between(task, LIT_TRUE, checker->dead_ends.suspected, 0, UNBOUNDED);
        paths.from_initial = true;
        SearchResult found = search(searcher, &paths, (Request){.traces = 1});
        if (found.outcome != OUTCOME_FOUND)
            break;
        const Trace *path = found.traces->pdata[0];
        Outcome moves = dead_ends_refine(&checker->dead_ends, trace_step(path, path->length));
        if (moves != OUTCOME_FOUND)
            return moves == OUTCOME_NONE ? path : NULL;
    }
    return NULL;
}

void linear_warn_of_dead_end(LinearChecker *checker, Result *result) {
    Task *task = checker->task;
    Work before = task->work;
    uint64_t budget = DEAD_END_WARNING_WORK + before.done / VERDICT_WORK_DIVISOR;
    task->work = (Work){.allowance = MIN(budget, before.allowance)};
    const Trace *path = find_dead_end(checker);
    task->work = before;
    if (path)
        warn_of_dead_end(task, result, path, "LTL takes it to loop on itself");
}
