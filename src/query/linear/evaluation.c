#include "query/linear/evaluation.h"

// Kleene's three values, in an order that makes `and` the minimum and `or` the maximum.
typedef uint8_t Truth;
enum { NO, OPEN, YES };

// Past operators tell the rounds of a loop apart, but for each level of their nesting only one more
// round (Laroussinie, Markey and Schnoebelen, "Temporal logic with forgettable past", 2002). So the
// loop is written out that often, and the last round then leads back to its own start.
typedef struct {
    const Trace *trace;
    Grounder *grounder;
    Trace window;     // the one step of `trace` that the grounder reads
    uint32_t period;  // of the loop; 0 for a finite path
    uint32_t count;   // of positions
    uint32_t written; // how many of them are steps of `trace`
} Evaluation;

static uint32_t past_depth(const Expr *expr) {
    uint32_t depth = 0;
    FOR_INDEX (i, expr->count) {
        uint32_t inner = past_depth(expr->arguments[i]);
        depth = MAX(depth, inner);
    }
    return depth + (expr->kind == EXPR_TEMPORAL && temporal_is_past(expr->temporal));
}

// Functions that return a Truth for each position leave it to the caller to free.
static Truth *constant_truths(const Evaluation *evaluation, Truth truth) {
    return memset(g_malloc(evaluation->count), truth, evaluation->count);
}

static Truth *atom_truths(Evaluation *evaluation, const Expr *expr) {
    g_autoptr(Pool) scratch = pool_new();
    const Trace *trace = evaluation->trace;
    Grounder *grounder = evaluation->grounder;
    const Expr *planned = plan_formula(scratch, expr);
    Truth *truths = constant_truths(evaluation, OPEN);
    FOR_INDEX (step, evaluation->written) {
        bool is_last = step == trace->length;
        if (is_last && evaluation->period == 0 && (expr->reads & READS_ACTION))
            break;
        evaluation->window.positions = trace_step(trace, step);
        grounder->is_idle = is_last;
        grounder_restart(grounder, expr->span);
        Lit lit = ground_formula(grounder, planned);
        if (grounder_check(grounder, &lit, 1) && lit_is_constant(lit))
            truths[step] = lit == LIT_TRUE ? YES : NO;
    }
    for (uint32_t at = evaluation->written; at < evaluation->count; at++)
        truths[at] = truths[at - evaluation->period];
    return truths;
}

// The truth at the position after the last.
static Truth beyond(const Evaluation *evaluation, const Truth *truths) {
    return evaluation->period > 0 ? truths[evaluation->count - evaluation->period] : OPEN;
}

static Truth *negate(const Evaluation *evaluation, Truth *truths) {
    FOR_INDEX (at, evaluation->count)
        truths[at] = YES - truths[at];
    return truths;
}

// `goal` holds at some position, and `meanwhile` before it. With `for_ever` YES, the goal need
// never come. The first pass settles the start of the loop, and the second all else.
static Truth *until(const Evaluation *evaluation, const Truth *meanwhile, const Truth *goal,
                    Truth for_ever) {
    Truth *truths = constant_truths(evaluation, for_ever);
    FOR_INDEX (pass, 2) {
        Truth later = beyond(evaluation, truths);
        for (uint32_t at = evaluation->count; at-- > 0;)
            later = truths[at] = MAX(goal[at], MIN(meanwhile[at], later));
    }
    return truths;
}

// The same toward the start of the path.
static Truth *since(const Evaluation *evaluation, const Truth *meanwhile, const Truth *goal,
                    Truth for_ever) {
    Truth *truths = constant_truths(evaluation, for_ever);
    Truth earlier = for_ever;
    FOR_INDEX (at, evaluation->count)
        earlier = truths[at] = MAX(goal[at], MIN(meanwhile[at], earlier));
    return truths;
}

static Truth *evaluate(Evaluation *evaluation, const Expr *expr);

static Truth *operator_truths(Evaluation *evaluation, const Expr *expr) {
    uint32_t last = evaluation->count - 1;
    g_autofree Truth *first = evaluate(evaluation, expr->arguments[0]);
    g_autofree Truth *second = expr->count == 2 ? evaluate(evaluation, expr->arguments[1])
                                                : constant_truths(evaluation, NO);
    g_autofree Truth *always = constant_truths(evaluation, YES);
    switch (expr->temporal) {
    case TEMPORAL_NEXT:
        memcpy(second, first + 1, last);
        second[last] = beyond(evaluation, first);
        return g_steal_pointer(&second);
    case TEMPORAL_YESTERDAY:
        memcpy(second + 1, first, last);
        return g_steal_pointer(&second);
    case TEMPORAL_FINALLY:
        return until(evaluation, always, first, NO);
    case TEMPORAL_UNTIL:
        return until(evaluation, first, second, NO);
    case TEMPORAL_GLOBALLY:
    case TEMPORAL_WEAK_UNTIL:
        return until(evaluation, first, second, YES);
    case TEMPORAL_RELEASE:
        return negate(evaluation,
                      until(evaluation, negate(evaluation, first), negate(evaluation, second), NO));
    case TEMPORAL_ONCE:
        return since(evaluation, always, first, NO);
    case TEMPORAL_HISTORICALLY:
        return since(evaluation, first, second, YES);
    default:
        g_assert(expr->temporal == TEMPORAL_SINCE);
        return since(evaluation, first, second, NO);
    }
}

// Combines `truths` with those of an operand, by the connective of `kind`.
static void combine(Evaluation *evaluation, ExprKind kind, Truth *truths, const Expr *operand) {
    g_autofree Truth *others = evaluate(evaluation, operand);
    FOR_INDEX (at, evaluation->count) {
        Truth least = MIN(truths[at], others[at]);
        Truth greatest = MAX(truths[at], others[at]);
        Truth neither = YES - greatest;
        truths[at] = kind == EXPR_AND      ? least
                     : kind == EXPR_EXISTS ? greatest
                                           : MAX(least, neither);
    }
}

static Truth *evaluate(Evaluation *evaluation, const Expr *expr) {
    if (!(expr->reads & READS_PATHS))
        return atom_truths(evaluation, expr);
    if (expr->kind == EXPR_TEMPORAL)
        return operator_truths(evaluation, expr);
    if (expr->kind == EXPR_NOT)
        return negate(evaluation, evaluate(evaluation, expr->arguments[0]));
    Truth *truths = constant_truths(evaluation, expr->kind == EXPR_EXISTS ? NO : YES);
    if (expr->kind == EXPR_EXISTS) {
        FOR_BINDINGS (evaluation->grounder, expr->variable, NULL)
            combine(evaluation, expr->kind, truths, expr->arguments[0]);
        return truths;
    }
    g_assert(expr->kind == EXPR_AND || expr->kind == EXPR_IFF);
    FOR_INDEX (i, expr->count)
        combine(evaluation, expr->kind, truths, expr->arguments[i]);
    return truths;
}

static bool refutes_from(Evaluation *evaluation, const Expr *claim, const GPtrArray *variables,
                         uint32_t depth) {
    Grounder *grounder = evaluation->grounder;
    if (!variables || depth == variables->len) {
        g_autofree Truth *truths = evaluate(evaluation, claim);
        return truths[0] == NO && !grounder->exhausted;
    }
    for (Binder binder = binder_start(grounder, variables->pdata[depth], NULL);
         binder_next(grounder, &binder);) {
        if (refutes_from(evaluation, claim, variables, depth + 1))
            return true;
    }
    return false;
}

bool path_refutes_some(const Task *task, const Trace *trace, const Expr *claim,
                       const GPtrArray *variables, Bindings *bindings) {
    g_autoptr(Pool) scratch = pool_new();
    Evaluation evaluation = {.trace = trace, .window = {1, NO_INDEX, trace->width, NULL}};
    // The loop of a dead end is its last state alone.
    if (trace->loop != NO_INDEX)
        evaluation.period = MAX(trace->length - trace->loop, 1);
    evaluation.written = trace->length + (trace->loop >= trace->length);
    evaluation.count = evaluation.written + evaluation.period * past_depth(claim);
    evaluation.grounder = task_evaluator(scratch, task, &evaluation.window);
    evaluation.grounder->bindings = *bindings;
    grounder_restart(evaluation.grounder, claim->span);
    bool refutes = refutes_from(&evaluation, claim, variables, 0);
    if (refutes)
        *bindings = evaluation.grounder->bindings;
    return refutes;
}

bool path_refutes(const Task *task, const Trace *trace, const Expr *claim,
                  const Bindings *bindings) {
    Bindings own = *bindings;
    return path_refutes_some(task, trace, claim, NULL, &own);
}
