#include "query/model.h"

#include "engine/sat.h"

static bool mismatch(const Task *task, Span span, const char *fault) {
    report_error(task->diagnostics, span, "internal error: an engine gave a path that %s", fault);
    return false;
}

bool validate_conditions(Task *task, const Trace *trace, const GPtrArray *formulas) {
    g_autoptr(Pool) scratch = pool_new();
    Grounder *evaluator = task_evaluator(scratch, task, trace);
    FOR_EACH (const Expr, formula, formulas) {
        if (ground_formula(evaluator, plan_formula(scratch, formula)) != LIT_TRUE)
            return mismatch(task, formula->span, "does not meet this condition");
    }
    return true;
}

bool validate_initial_state(Task *task, const Trace *trace) {
    g_autoptr(Pool) scratch = pool_new();
    GPtrArray *formulas = pool_list(scratch);
    FOR_EACH (const Condition, condition, task->theory->description->initially)
        list_add(formulas, condition_closure(scratch, condition));
    return validate_conditions(task, trace, formulas);
}

bool validate_dead_end(Task *task, const Trace *trace) {
    g_autoptr(Pool) scratch = pool_new();
    Lit state = system_state_lit(task->system, trace_step(trace, trace->length));
    Unrolling *step = unrolling_from(scratch, task->system, task->solver, state);
    unrolling_extend(step);
    Work own = work_allowed(task->limits);
    return sat_solve(step->encoder->sat, &own) != OUTCOME_FOUND ||
           mismatch(task, NO_SPAN, "ends in a dead end which has a successor");
}

static bool returns_to_loop(const Signature *signature, const Trace *trace) {
    g_assert(trace->loop <= trace->length);
    FOR_INDEX (index, constant_count(signature)) {
        if (!kind_is_action(constant_kind(signature, index)) &&
            trace_step(trace, trace->loop)[index] != trace_step(trace, trace->length)[index])
            return false;
    }
    return true;
}

// `step` is the one-step trace that the evaluator reads, and is moved along the loop.
static bool holds_in_loop(Grounder *evaluator, Trace *step, const Trace *trace,
                          const Expr *formula) {
    for (uint32_t at = trace->loop; at < MAX(trace->length, trace->loop + 1); at++) {
        step->positions = trace_step(trace, at);
        grounder_restart(evaluator, formula->span);
        if (ground_formula(evaluator, formula) == LIT_TRUE)
            return true;
    }
    return false;
}

// Whether the loop meets the constraint for each binding of the variables from `depth` on.
static bool loop_meets(Grounder *evaluator, Trace *step, const Trace *trace,
                       const FairnessDirective *constraint, uint32_t depth) {
    if (depth < constraint->variables->len) {
        bool met = true;
        FOR_BINDINGS (evaluator, constraint->variables->pdata[depth], NULL)
            met = met && loop_meets(evaluator, step, trace, constraint, depth + 1);
        return met;
    }
    return !holds_in_loop(evaluator, step, trace, constraint->premise) ||
           holds_in_loop(evaluator, step, trace, constraint->response) || evaluator->exhausted;
}

bool validate_loop(Task *task, const Trace *trace, LoopDemand demand) {
    const Theory *theory = task->theory;
    if (trace->loop == NO_INDEX)
        return true;
    bool is_dead_end = trace->loop == trace->length;
    if (is_dead_end && !validate_dead_end(task, trace))
        return false;
    if (!returns_to_loop(theory->signature, trace))
        return mismatch(task, NO_SPAN, "does not close its loop");
    if (demand == LOOPS_ANY || (is_dead_end && demand == LOOPS_FAIR_OR_DEAD))
        return true;
    g_autoptr(Pool) scratch = pool_new();
    Trace step = {1, NO_INDEX, trace->width, NULL};
    Grounder *evaluator = task_evaluator(scratch, task, &step);
    evaluator->is_idle = is_dead_end;
    FOR_EACH (const FairnessDirective, constraint, theory->description->fairness) {
        if (!loop_meets(evaluator, &step, trace, constraint, 0))
            return mismatch(task, constraint->span, "is not fair");
    }
    return true;
}
