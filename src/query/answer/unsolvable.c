#include "query/answer/unsolvable.h"

typedef struct {
    Lit start, goal; // about one state
    bool is_exact;   // no condition was left out
} Endpoints;

// A condition that depends on the length is left out, which can only admit more plans. False after
// an error.
static bool find_endpoints(const Paths *paths, Endpoints *ends) {
    Task *task = paths->task;
    *ends = (Endpoints){paths->from_initial ? task->system->initial : LIT_TRUE, LIT_TRUE, true};
    FOR_EACH (const Expr, formula, paths->formulas) {
        unsigned steps = steps_mentioned(formula);
        if (steps & ABOUT_LENGTH) {
            ends->is_exact = false;
            continue;
        }
        if (steps != 0 && steps != ABOUT_FIRST_STATE && steps != ABOUT_LAST_STATE) {
            report_error(task->diagnostics, formula->span,
                         "with 'maxstep :: any', expected each condition to be about the state at "
                         "0 or at maxstep");
            return false;
        }
        Lit lit = task_ground(task, formula, 0);
        if (lit == NO_LIT)
            return false;
        if (steps != ABOUT_LAST_STATE)
            ends->start = circuit_and(task->circuit, ends->start, lit);
        if (steps != ABOUT_FIRST_STATE)
            ends->goal = circuit_and(task->circuit, ends->goal, lit);
    }
    return true;
}

// OUTCOME_NONE if the invariant is a proof; else `fault` says why not.
static Outcome check_invariant(Searcher *searcher, Endpoints ends, Lit invariant, Result *result,
                               const char **fault) {
    Task *task = searcher->task;
    const struct {
        Paths paths;
        const char *fault;
    } checks[] = {
        {paths_between(task, ends.start, lit_not(invariant), 0, 0),
         "an initial state does not satisfy the invariant"},
        {paths_between(task, invariant, lit_not(invariant), 1, 1),
         "a transition leaves the invariant"},
        {paths_between(task, ends.goal, invariant, 0, 0), "a goal state satisfies the invariant"},
    };
    Outcome outcome = OUTCOME_NONE;
    for (uint32_t i = 0; i < G_N_ELEMENTS(checks) && outcome == OUTCOME_NONE; i++) {
        outcome = result_search(result, searcher, &checks[i].paths, (Request){.traces = 1}).outcome;
        *fault = checks[i].fault;
    }
    return outcome;
}

void answer_unsolvable(Searcher *searcher, Result *result) {
    g_assert(result->question->kind == QUESTION_UNSOLVABLE && result->question->claim);
    Task *task = searcher->task;
    Paths paths;
    Endpoints ends;
    if (!paths_of(task, result->question, false, &paths) || !find_endpoints(&paths, &ends))
        return;
    Lit invariant = task_ground(task, result->question->claim, 0);
    if (invariant == NO_LIT)
        return;
    const char *fault = NULL;
    Outcome outcome = check_invariant(searcher, ends, invariant, result, &fault);
    // The check may fail only for lack of the omitted conditions, so the query itself is searched.
    if (outcome == OUTCOME_FOUND && !ends.is_exact) {
        *result = *result_new(task->pool, result->question);
        outcome = result_search(result, searcher, &paths, (Request){.traces = 1}).outcome;
        fault = "this path is one";
    }
    if (outcome == OUTCOME_FOUND) {
        result->verdict = VERDICT_FAILS;
        result->remark =
            pool_printf(task->pool, "this does not show that there is no plan: %s", fault);
    } else if (outcome == OUTCOME_NONE) {
        result->verdict = VERDICT_NO_SOLUTION;
        result->shortest = 0;
        result->longest = UNBOUNDED;
        result->count = "0";
    }
}
