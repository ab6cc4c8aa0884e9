#include "query/temporal.h"

#include "query/fixpoints.h"
#include "query/paths.h"

struct Checker {
    Inquiry *inquiry;
    const Question *question;
    Evaluator *evaluator;
    Bdd starts; // the initial states that the property speaks of
    bool has_dead_end;
    const Trace *dead_end;
    Result *result;
};

static void find_dead_end(Checker *checker) {
    Evaluator *evaluator = checker->evaluator;
    Space *space = evaluator->space;
    g_autoptr(GArray) layers = ARRAY_OF(Bdd);
    g_autoptr(GPtrArray) traces = g_ptr_array_new();
    Bdd doomed = relation_reach_back(space, relation_of(space, LIT_TRUE), evaluator->dead_ends,
                                     evaluator->reachable, evaluator->initial);
    if (!dd_meets(space->diagrams, doomed, evaluator->initial))
        return;
    if (routes_find_any(space, relation_of(space, LIT_TRUE), evaluator->initial,
                        evaluator->reachable, evaluator->dead_ends, layers) == OUTCOME_FOUND)
        routes_list(space, layers, 1, checker->inquiry->pool, traces);
    checker->has_dead_end = !space_stopped(space) && traces->len > 0;
    if (checker->has_dead_end &&
        inquiry_accept_trace(checker->inquiry, traces->pdata[0]) == TRACE_ACCEPTED)
        checker->dead_end = traces->pdata[0];
}

Checker *checker_new(Pool *pool, Inquiry *inquiry, const Question *question) {
    Checker *checker = POOL_NEW(pool, Checker);
    *checker = (Checker){.inquiry = inquiry, .question = question};
    Evaluator *evaluator = checker->evaluator =
        evaluator_new(pool, inquiry, question->uses_fairness);
    if (!evaluator)
        return checker;
    checker->starts = evaluator->fair ? dd_and(evaluator->space->diagrams, evaluator->initial,
                                               formula_set(evaluator, evaluator->fair))
                                      : evaluator->initial;
    if (question->loops_at_dead_ends && evaluator->dead_ends != BDD_EMPTY)
        find_dead_end(checker);
    return checker;
}

static void show(Checker *checker, Formula *formula, bool holds, Bdd states) {
    Result *result = checker->result;
    Trace *trace = formula_witness(checker->evaluator, formula, holds, states);
    g_ptr_array_set_size(result->traces, 0);
    g_array_set_size(result->bindings, 0);
    // A limit here costs the path, but not the verdict.
    Inquiry *inquiry = checker->inquiry;
    const Space *space = checker->evaluator->space;
    result->remark = NULL;
    if (space_stopped(space) || inquiry_accept_trace(inquiry, trace) != TRACE_ACCEPTED) {
        result->remark = pool_printf(inquiry->pool, "no path is shown: %s",
                                     space_stopped(space) ? space_obstacle(inquiry->pool, space)
                                                          : inquiry_advice(inquiry, LIMIT_WORK));
        return;
    }
    result_bind(result, &checker->inquiry->grounder->bindings);
    list_add(result->traces, trace);
    result->length = trace->length;
}

// Judges one binding of the property's variables. Returns whether to go on to the next.
static bool judge_binding(Grounder *grounder, Lit premises, void *context) {
    Checker *checker = context;
    Evaluator *evaluator = checker->evaluator;
    Diagrams *diagrams = evaluator->space->diagrams;
    Result *result = checker->result;
    uint32_t scope = dd_scope(diagrams);
    Bdd starts =
        grounder_check(grounder, premises)
            ? space_set_within(evaluator->space, fold_lit(checker->inquiry->translator, premises),
                               checker->starts)
            : BDD_EMPTY;
    Formula *formula =
        starts == BDD_EMPTY ? NULL : formula_compile(evaluator, checker->question->claim);
    if (formula) {
        formula_focus(formula, starts);
        evaluator_solve_equations(evaluator);
    }
    Bdd satisfying =
        formula ? dd_and(diagrams, starts, formula_set(evaluator, formula)) : BDD_EMPTY;
    Bdd others = dd_minus(diagrams, starts, satisfying);
    if (space_stopped(evaluator->space) || checker->inquiry->diagnostics->errors > 0) {
        result->verdict = VERDICT_UNKNOWN;
        return false;
    }
    if (!formula)
        return true;
    bool holds =
        checker->question->some_initial_state ? satisfying != BDD_EMPTY : others == BDD_EMPTY;
    if (!holds || (result->verdict == VERDICT_VACUOUS && formula_is_existential(formula)))
        show(checker, formula, holds, holds ? satisfying : others);
    result->verdict = holds ? VERDICT_HOLDS : VERDICT_FAILS;
    dd_leave(diagrams, scope, NULL, 0);
    return holds;
}

void checker_judge(Checker *checker, Result *result) {
    Inquiry *inquiry = checker->inquiry;
    result->engine = ENGINE_BDD;
    result->longest = UNBOUNDED;
    result->has_dead_end = checker->has_dead_end;
    result->dead_end = checker->dead_end;
    if (!checker->evaluator)
        return;
    checker->result = result;
    result->verdict = space_stopped(checker->evaluator->space) ? VERDICT_UNKNOWN : VERDICT_VACUOUS;
    Join join = plan_join(inquiry->pool, property_formula(inquiry->pool, checker->question, false),
                          property_variables(inquiry->pool, checker->question), ~(Slots)0);
    grounder_restart(inquiry->grounder, checker->question->span);
    ground_join(inquiry->grounder, &join, judge_binding, checker);
    if (result->verdict == VERDICT_UNKNOWN) {
        result->remark = space_obstacle(inquiry->pool, checker->evaluator->space);
        g_ptr_array_set_size(result->traces, 0);
    } else if (result->verdict == VERDICT_VACUOUS && checker->evaluator->initial != BDD_EMPTY) {
        result->remark = checker->starts == BDD_EMPTY ? "no path from an initial state is fair"
                                                      : "its condition never holds";
    }
}
