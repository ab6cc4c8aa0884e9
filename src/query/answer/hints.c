#include "query/answer/hints.h"

// The budget of a hint is a fraction of the verdict's work, plus a constant that is larger if the
// verdict is unexpected or --why is given.
enum { WANTED_BUDGET = 20000000, LEAST_BUDGET = 200000, VERDICT_WORK_DIVISOR = 4 };

static SearchResult search_quietly(const Paths *paths, uint64_t budget) {
    Task *task = paths->task;
    task->work = (Work){.allowance = MIN(budget, task->work.allowance)};
    Diagnostics suspended = diagnostics_suspend(task->diagnostics);
    SearchResult found = search(searcher_new(task), paths, (Request){.traces = 1});
    diagnostics_resume(task->diagnostics, &suspended);
    return found;
}

bool hint_at_longer_solution(Task *outer, Result *result, bool is_wanted) {
    Task *task = task_new(outer->pool, outer->model);
    Paths paths;
    if (!result->question->has_length || result->longest >= outer->limits->of[LIMIT_LENGTH] ||
        !paths_of(task, result->question, false, &paths))
        return false;
    paths.shortest = result->longest + 1;
    paths.longest = UNBOUNDED;
    SearchResult longer = search_quietly(&paths, outer->work.done / VERDICT_WORK_DIVISOR +
                                                     (is_wanted ? WANTED_BUDGET : LEAST_BUDGET));
    if (longer.outcome == OUTCOME_FOUND)
        result->remark = pool_printf(
            task->pool, "the bound is too short: there is a solution at length %u", longer.length);
    return longer.outcome == OUTCOME_FOUND;
}

// The atom of the first action that is done in a step; NO_INDEX if nobody acts.
static uint32_t first_proper_action(const Signature *signature, const uint32_t *positions) {
    FOR_INDEX (index, constant_count(signature)) {
        uint32_t null_position = constant_null(signature, index);
        if (kind_is_proper_action(constant_kind(signature, index)) && null_position != NO_INDEX &&
            positions[index] != null_position)
            return constant_atom(signature, index, positions[index]);
    }
    return NO_INDEX;
}

// The condition that some action occurs in the first step, and the state changes.
static Lit acts_with_effect(const Task *task, Lit state) {
    const Signature *signature = task->theory->signature;
    uint32_t opened = gate_open(task->circuit);
    FOR_INDEX (index, constant_count(signature)) {
        uint32_t null_position = constant_null(signature, index);
        uint32_t first = constant_at(signature, index)->first_atom;
        if (kind_is_proper_action(constant_kind(signature, index)) && null_position != NO_INDEX)
            gate_add(task->circuit, lit_not(task->system->meaning[first + null_position]));
    }
    Lit acts = gate_close_or(task->circuit, opened);
    return circuit_and(task->circuit, acts, lit_not(shift(task->shifter, state, 1)));
}

// An operator whose counterexample is an infinite path. Without one, a lasso's loop only shows that
// the path has a fair continuation. In LTL there is a lasso only where it is needed.
static bool is_liveness_operator(const Expr *expr) {
    return expr->kind == EXPR_TEMPORAL &&
           (temporal_is_linear(expr->temporal) || expr->temporal == TEMPORAL_AF ||
            expr->temporal == TEMPORAL_AU || expr->temporal == TEMPORAL_EG ||
            expr->temporal == TEMPORAL_AVOIDS);
}

void hint_at_fairness(Task *outer, Result *result) {
    g_assert(result->verdict == VERDICT_FAILS && result->traces->len > 0);
    const Signature *signature = outer->theory->signature;
    const Trace *lasso = result->traces->pdata[0];
    if (lasso->loop >= lasso->length ||
        !expr_contains(result->question->claim, is_liveness_operator))
        return;
    for (uint32_t step = lasso->loop; step < lasso->length; step++) {
        if (first_proper_action(signature, trace_step(lasso, step)) != NO_INDEX)
            return;
    }
    Task *task = task_new(outer->pool, outer->model);
    Lit state = system_state_lit(task->system, trace_step(lasso, lasso->loop));
    Paths paths = paths_between(task, state, acts_with_effect(task, state), 1, 1);
    paths.ends_with_transition = true;
    SearchResult move = search_quietly(&paths, WANTED_BUDGET);
    if (move.outcome == OUTCOME_NONE)
        result->remark = "nobody acts in the loop, and no action changes its state, so fairness "
                         "would only hide it";
    if (move.outcome != OUTCOME_FOUND)
        return;
    g_autofree char *action =
        atom_text(signature, first_proper_action(signature, trace_step(move.traces->pdata[0], 0)));
    result->remark = pool_printf(
        task->pool,
        "nobody acts in the loop; to leave such paths out, add fairness such as ':- fairness %s.'",
        action);
}
