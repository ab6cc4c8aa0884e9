// Compiles temporal formulas to the existential operators of the evaluator.
#include "query/temporal/fixpoints.h"

#include "query/temporal/reachable.h"

// What one compiled formula is charged against the `instances` limit.
enum { INSTANCES_PER_FORMULA = 40 };

static void add_operand(Formula *formula, Formula *operand) {
    list_add(formula->operands, operand);
    formula->is_open |= operand->is_open;
    bool negates = formula->kind == FORMULA_NOT;
    if (!negates && formula->kind != FORMULA_AND)
        return;
    FOR_INDEX (truth, 2)
        formula->has_path[truth] |= operand->has_path[truth ^ negates];
}

static Formula *make(Evaluator *evaluator, FormulaKind kind, Lit lit, Formula *first,
                     Formula *second) {
    Formula *formula = POOL_INIT(
        evaluator->pool, Formula, .kind = kind, .operands = pool_list(evaluator->pool), .lit = lit,
        .has_path = {kind == FORMULA_REFERENCE,
                     kind != FORMULA_SET && kind != FORMULA_NOT && kind != FORMULA_AND});
    if (first)
        add_operand(formula, first);
    if (second)
        add_operand(formula, second);
    grounder_spend(evaluator->task->grounder, INSTANCES_PER_FORMULA);
    return formula;
}

static Formula *negate(Evaluator *evaluator, Formula *formula) {
    return formula->kind == FORMULA_NOT ? formula->operands->pdata[0]
                                        : make(evaluator, FORMULA_NOT, NO_LIT, formula, NULL);
}

static Formula *both(Evaluator *evaluator, Formula *left, Formula *right) {
    return make(evaluator, FORMULA_AND, NO_LIT, left, right);
}

static Formula *true_formula(Evaluator *evaluator) {
    return make(evaluator, FORMULA_SET, LIT_TRUE, NULL, NULL);
}

static Formula *fairly(Evaluator *evaluator, Formula *formula) {
    return evaluator->fair ? both(evaluator, formula, evaluator->fair) : formula;
}

static Formula *until(Evaluator *evaluator, Formula *meanwhile, Formula *goal) {
    return make(evaluator, FORMULA_UNTIL, LIT_TRUE, meanwhile, fairly(evaluator, goal));
}

static Formula *globally(Evaluator *evaluator, Formula *formula) {
    return make(evaluator, FORMULA_GLOBALLY, LIT_TRUE, formula, NULL);
}

// A fair path, or one to a dead end, whose transitions satisfy `guard`.
static Formula *complete_run(Evaluator *evaluator, Lit guard) {
    Formula *run = make(evaluator, FORMULA_GLOBALLY, guard, true_formula(evaluator), NULL);
    run->ends_anywhere = true;
    return run;
}

// After an error, false stands in for the formula. formula_compile sees the error and returns NULL.
static Lit ground(Evaluator *evaluator, const Expr *expr) {
    Lit lit = task_ground(evaluator->task, expr, 1);
    return lit == NO_LIT ? LIT_FALSE : lit;
}

static Formula *compile(Evaluator *evaluator, const Expr *expr);

static Formula *compile_reference(Evaluator *evaluator, const Equation *equation) {
    Unknown *unknown = g_hash_table_lookup(evaluator->unknowns, equation);
    if (!unknown) {
        unknown = POOL_INIT(evaluator->pool, Unknown, .equation = equation,
                            .index = evaluator->in_order->len);
        g_hash_table_insert(evaluator->unknowns, (Equation *)equation, unknown);
        list_add(evaluator->in_order, unknown);
    }
    if (evaluator->defining)
        edges_add(evaluator->dependencies, evaluator->defining->index, unknown->index);
    Formula *formula = make(evaluator, FORMULA_REFERENCE, NO_LIT, NULL, NULL);
    formula->unknown = unknown;
    formula->is_open = true;
    return formula;
}

static Formula *compile_action_operator(Evaluator *evaluator, const Expr *expr) {
    Lit action = ground(evaluator, expr->arguments[0]);
    if (expr->temporal == TEMPORAL_AVOIDS)
        return complete_run(evaluator, lit_not(action));
    // The action must be followed by a complete run. Without fairness, every state has one.
    Formula *then = expr->temporal == TEMPORAL_PERFORMS && evaluator->fairness->len == 0
                        ? true_formula(evaluator)
                        : compile(evaluator, expr->arguments[1]);
    if (expr->temporal == TEMPORAL_BOX)
        return negate(evaluator, make(evaluator, FORMULA_STEP, action,
                                      fairly(evaluator, negate(evaluator, then)), NULL));
    Formula *step = make(evaluator, FORMULA_STEP, action, fairly(evaluator, then), NULL);
    return expr->temporal == TEMPORAL_DIAM
               ? step
               : make(evaluator, FORMULA_UNTIL, LIT_TRUE, true_formula(evaluator), step);
}

static Formula *compile_operator(Evaluator *evaluator, const Expr *expr) {
    if (expr->temporal == TEMPORAL_REFERENCE)
        return compile_reference(evaluator, expr->equation);
    if (expr->temporal >= TEMPORAL_DIAM)
        return compile_action_operator(evaluator, expr);
    Formula *first = compile(evaluator, expr->arguments[0]);
    Formula *negation = negate(evaluator, first);
    switch (expr->temporal) {
    case TEMPORAL_EX:
        return make(evaluator, FORMULA_NEXT, LIT_TRUE, fairly(evaluator, first), NULL);
    case TEMPORAL_AX:
        return negate(evaluator,
                      make(evaluator, FORMULA_NEXT, LIT_TRUE, fairly(evaluator, negation), NULL));
    case TEMPORAL_EF:
        return until(evaluator, true_formula(evaluator), first);
    case TEMPORAL_AG:
        return negate(evaluator, until(evaluator, true_formula(evaluator), negation));
    case TEMPORAL_EG:
        return globally(evaluator, first);
    case TEMPORAL_AF:
        return negate(evaluator, globally(evaluator, negation));
    case TEMPORAL_EU:
        return until(evaluator, first, compile(evaluator, expr->arguments[1]));
    default: {
        // A[p U q] = not E[not q U (not p and not q)] and not EG not q
        Formula *not_yet = negate(evaluator, compile(evaluator, expr->arguments[1]));
        return both(
            evaluator,
            negate(evaluator, until(evaluator, not_yet, both(evaluator, negation, not_yet))),
            negate(evaluator, globally(evaluator, not_yet)));
    }
    }
}

static Formula *compile(Evaluator *evaluator, const Expr *expr) {
    if (!(expr->reads & READS_PATHS))
        return make(evaluator, FORMULA_SET, ground(evaluator, expr), NULL, NULL);
    if (expr->kind == EXPR_TEMPORAL)
        return compile_operator(evaluator, expr);
    if (expr->kind == EXPR_NOT)
        return negate(evaluator, compile(evaluator, expr->arguments[0]));
    Formula *all = make(evaluator, FORMULA_AND, NO_LIT, NULL, NULL);
    if (expr->kind == EXPR_EXISTS) {
        FOR_BINDINGS (evaluator->task->grounder, expr->variable, NULL)
            add_operand(all, negate(evaluator, compile(evaluator, expr->arguments[0])));
        return negate(evaluator, all);
    }
    FOR_INDEX (i, expr->count)
        add_operand(all, compile(evaluator, expr->arguments[i]));
    if (expr->kind == EXPR_AND)
        return all;
    g_assert(expr->kind == EXPR_IFF);
    // An equivalence: both sides hold, or neither does.
    Formula *neither = both(evaluator, negate(evaluator, all->operands->pdata[0]),
                            negate(evaluator, all->operands->pdata[1]));
    return negate(evaluator, both(evaluator, negate(evaluator, all), negate(evaluator, neither)));
}

static Formula *compile_whole(Evaluator *evaluator, const Expr *expr) {
    return compile(evaluator, expr_distribute_guards(evaluator->pool, expr));
}

static void gather_conjuncts(Formula *formula, GPtrArray *conjuncts) {
    if (formula->kind != FORMULA_AND) {
        list_add(conjuncts, formula);
        return;
    }
    FOR_EACH (Formula, operand, formula->operands)
        gather_conjuncts(operand, conjuncts);
}

static Formula *all_but(Evaluator *evaluator, const GPtrArray *conjuncts, const Formula *left_out) {
    Formula *others = make(evaluator, FORMULA_AND, NO_LIT, NULL, NULL);
    FOR_EACH (Formula, conjunct, conjuncts) {
        if (conjunct != left_out)
            add_operand(others, conjunct);
    }
    return others;
}

static bool steps_to(Evaluator *evaluator, const Formula *formula, const Unknown *unknown) {
    if (formula->kind != FORMULA_STEP)
        return false;
    Formula *target = formula->operands->pdata[0];
    return (unknown->equation->least ? target : negate(evaluator, target))->unknown == unknown;
}

// Rewrites `X += A or (B and diam(L, X))` as `X += EU(B, A)` along L. The two have the same
// solution even if A and B mention X, and chaining computes EU much faster than one step in each
// iteration. `-=` with `box` is the dual.
static Formula *as_until(Evaluator *evaluator, const Unknown *unknown, Formula *body) {
    bool least = unknown->equation->least;
    g_autoptr(GPtrArray) negations = g_ptr_array_new();
    gather_conjuncts(least ? negate(evaluator, body) : body, negations);
    FOR_EACH (Formula, negation, negations) {
        g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
        gather_conjuncts(negate(evaluator, negation), conjuncts);
        FOR_EACH (const Formula, step, conjuncts) {
            if (!steps_to(evaluator, step, unknown))
                continue;
            Formula *closure =
                make(evaluator, FORMULA_UNTIL, step->lit, all_but(evaluator, conjuncts, step),
                     negate(evaluator, all_but(evaluator, negations, negation)));
            return least ? closure : negate(evaluator, closure);
        }
    }
    return body;
}

Formula *formula_compile(Evaluator *evaluator, const Expr *expr) {
    Formula *formula = compile_whole(evaluator, expr);
    for (uint32_t i = 0; i < evaluator->in_order->len; i++) {
        evaluator->defining = evaluator->in_order->pdata[i];
        if (!evaluator->defining->body)
            evaluator->defining->body =
                as_until(evaluator, evaluator->defining,
                         compile_whole(evaluator, evaluator->defining->equation->body));
    }
    evaluator->defining = NULL;
    return evaluator->task->diagnostics->errors > 0 ? NULL : formula;
}

Formula *formula_responses_possible(Evaluator *evaluator) {
    g_assert(!evaluator->fair);
    Formula *any = true_formula(evaluator);
    Formula *all = make(evaluator, FORMULA_AND, NO_LIT, NULL, NULL);
    FOR_VALUE (Fairness, constraint, evaluator->fairness)
        add_operand(all, until(evaluator, any,
                               make(evaluator, FORMULA_STEP, constraint.response, any, NULL)));
    return negate(evaluator, until(evaluator, any, negate(evaluator, all)));
}

Evaluator *evaluator_without_space(Pool *pool, Task *task) {
    return POOL_INIT(pool, Evaluator, .pool = pool, .task = task,
                     .fairness = task_fairness(task, false),
                     .unknowns = pool_table(pool, NULL, NULL), .in_order = pool_list(pool),
                     .dependencies = pool_array(pool, sizeof(Edge)));
}

// The space comes first, so that the circuit is the same whether or not it was prepared.
Evaluator *evaluator_new(Pool *pool, Task *task, const Question *question) {
    const ReachableSpace *taken = reachable_space_take(pool, task);
    Evaluator *evaluator = evaluator_without_space(pool, task);
    evaluator->space = taken->space;
    evaluator->initial = taken->initial;
    evaluator->reachable = taken->reachable;
    evaluator->dead_ends = taken->dead_ends;
    if (task->diagnostics->errors == 0)
        evaluator->fair_when_idle = task_fair_when_idle(task);
    if (task->diagnostics->errors > 0)
        return NULL;
    if (question->uses_fairness && evaluator->fairness->len > 0)
        evaluator->has_run = evaluator->fair = globally(evaluator, true_formula(evaluator));
    if (question->needs_complete_run && evaluator->fairness->len > 0)
        evaluator->has_run = complete_run(evaluator, LIT_TRUE);
    return evaluator;
}
