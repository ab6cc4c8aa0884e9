#include "front/resolve/expr.h"

unsigned kind_reads(Kind kind) {
    if (kind_is_action(kind))
        return READS_ACTION;
    if (kind_is_simple(kind))
        return READS_SIMPLE_FLUENT;
    return kind == KIND_RIGID ? READS_RIGID : READS_SD_FLUENT;
}

static unsigned own_reads(const Expr *expr) {
    unsigned reads = 0;
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return kind_reads(expr->family->kind);
    case EXPR_MAXSTEP:
        return READS_MAXSTEP;
    case EXPR_TEMPORAL:
        return READS_PATHS;
    case EXPR_INDIRECT:
        FOR_EACH (const Family, family, expr->arguments[0]->variable->sort->families)
            reads |= kind_reads(family->kind);
        return reads ? reads : READS_RIGID;
    default:
        return 0;
    }
}

Expr *expr_new(Pool *pool, Expr shape, const Expr *const *arguments, uint32_t count) {
    g_assert(shape.kind != EXPR_NOT || count == 1);
    g_assert((shape.kind != EXPR_ATOM && shape.kind != EXPR_COMPARISON) || count == 2);
    Expr *expr = pool_alloc(pool, 1, sizeof(Expr) + count * sizeof(const Expr *));
    *expr = shape;
    expr->count = count;
    expr->arguments = (const Expr **)(expr + 1);
    expr->free = shape.stamp ? shape.stamp->free : 0;
    expr->reads = shape.stamp ? shape.stamp->reads : 0;
    FOR_INDEX (i, count) {
        expr->arguments[i] = arguments[i];
        expr->free |= arguments[i]->free;
        expr->reads |= arguments[i]->reads;
    }
    expr->reads |= own_reads(expr);
    if (expr->kind == EXPR_VARIABLE)
        expr->free = slot_of(expr->variable);
    else if (expr->kind == EXPR_EXISTS || expr->kind == EXPR_COUNT)
        expr->free &= ~slot_of(expr->variable);
    return expr;
}

const Expr *expr_value(Pool *pool, Value value, Span span) {
    return expr_new(pool, (Expr){.kind = EXPR_VALUE, .value = value, .span = span}, NULL, 0);
}

const Expr *expr_wild_card(Pool *pool, Span span) {
    return expr_new(pool, (Expr){.kind = EXPR_ANY, .span = span}, NULL, 0);
}

const Expr *expr_variable(Pool *pool, const Variable *variable, Span span) {
    g_assert(variable->slot < SLOT_COUNT);
    return expr_new(pool, (Expr){.kind = EXPR_VARIABLE, .variable = variable, .span = span}, NULL,
                    0);
}

const Expr *expr_truth(Pool *pool, bool truth, Span span) {
    const Expr *always = expr_new(pool, (Expr){.kind = EXPR_AND, .span = span}, NULL, 0);
    return truth ? always : expr_not(pool, always, span);
}

const Expr *expr_not(Pool *pool, const Expr *formula, Span span) {
    return formula->kind == EXPR_NOT
               ? formula->arguments[0]
               : expr_new(pool, (Expr){.kind = EXPR_NOT, .span = span}, &formula, 1);
}

static void add_conjuncts(const Expr *formula, GPtrArray *conjuncts) {
    if (formula->kind != EXPR_AND) {
        list_add(conjuncts, formula);
        return;
    }
    FOR_INDEX (i, formula->count)
        list_add(conjuncts, formula->arguments[i]);
}

GPtrArray *expr_conjuncts(const Expr *formula) {
    GPtrArray *conjuncts = g_ptr_array_new();
    add_conjuncts(formula, conjuncts);
    return conjuncts;
}

const Expr *expr_all(Pool *pool, const GPtrArray *formulas, Span span) {
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    FOR_EACH (const Expr, formula, formulas)
        add_conjuncts(formula, conjuncts);
    if (conjuncts->len == 1)
        return conjuncts->pdata[0];
    return expr_new(pool, (Expr){.kind = EXPR_AND, .span = span}, (const Expr **)conjuncts->pdata,
                    conjuncts->len);
}

const Expr *expr_any(Pool *pool, const GPtrArray *formulas, Span span) {
    g_autoptr(GPtrArray) negations = g_ptr_array_new();
    FOR_EACH (const Expr, formula, formulas)
        list_add(negations, expr_not(pool, formula, formula->span));
    return expr_not(pool, expr_all(pool, negations, span), span);
}

const Expr *expr_and(Pool *pool, const Expr *left, const Expr *right) {
    g_autoptr(GPtrArray) both = g_ptr_array_new();
    list_add(both, left);
    list_add(both, right);
    return expr_all(pool, both, left->span);
}

const Expr *expr_exists(Pool *pool, const Variable *variable, const Expr *body, Span span) {
    return expr_new(pool, (Expr){.kind = EXPR_EXISTS, .variable = variable, .span = span}, &body,
                    1);
}

const Expr *expr_atom(Pool *pool, const Expr *constant, const Expr *value, Span span) {
    const Expr *sides[] = {constant, value};
    return expr_new(pool, (Expr){.kind = EXPR_ATOM, .span = span}, sides, 2);
}

const Expr *expr_equation(Pool *pool, const Expr *left, const Expr *right, Span span) {
    const Expr *sides[] = {left, right};
    Expr shape = {.kind = EXPR_COMPARISON, .comparison = comparison_named("="), .span = span};
    return expr_new(pool, shape, sides, 2);
}

const Expr *expr_temporal(Pool *pool, Temporal temporal, const Expr *first, const Expr *second,
                          Span span) {
    const Expr *operands[] = {first, second};
    return expr_new(pool, (Expr){.kind = EXPR_TEMPORAL, .temporal = temporal, .span = span},
                    operands, second ? 2 : 1);
}

const Expr *expr_for_some(Pool *pool, const GPtrArray *variables, const Expr *formula) {
    for (uint32_t i = variables->len; i-- > 0;)
        formula = expr_exists(pool, variables->pdata[i], formula, formula->span);
    return formula;
}

const Expr *expr_for_all(Pool *pool, const GPtrArray *variables, const Expr *formula) {
    return expr_not(pool, expr_for_some(pool, variables, expr_not(pool, formula, formula->span)),
                    formula->span);
}

static bool same_head(const Expr *left, const Expr *right) {
    switch (left->kind) {
    case EXPR_VALUE:
        return left->value == right->value;
    case EXPR_VARIABLE:
        return left->variable == right->variable;
    case EXPR_OBJECT:
    case EXPR_ARITHMETIC:
        return g_str_equal(left->name, right->name);
    case EXPR_CONSTANT:
        return left->family == right->family && expr_equal(left->stamp, right->stamp);
    case EXPR_INDIRECT:
        return expr_equal(left->stamp, right->stamp);
    case EXPR_ATOM:
    case EXPR_NOT:
        return true;
    default:
        return false;
    }
}

bool expr_equal(const Expr *left, const Expr *right) {
    if (left == right)
        return true;
    if (left->kind != right->kind || left->count != right->count || !same_head(left, right))
        return false;
    FOR_INDEX (i, left->count) {
        if (!expr_equal(left->arguments[i], right->arguments[i]))
            return false;
    }
    return true;
}

void expr_add_families(const Expr *expr, GPtrArray *families) {
    if (expr->kind == EXPR_CONSTANT)
        list_add(families, expr->family);
    if (expr->kind == EXPR_INDIRECT)
        g_ptr_array_extend(families, expr->arguments[0]->variable->sort->families, NULL, NULL);
    FOR_INDEX (i, expr->count)
        expr_add_families(expr->arguments[i], families);
}

bool expr_contains(const Expr *expr, bool (*test)(const Expr *part)) {
    FOR_INDEX (i, expr->count) {
        if (expr_contains(expr->arguments[i], test))
            return true;
    }
    return test(expr);
}

const Expr *expr_find_constant(const Expr *expr, unsigned reads) {
    if (expr_is_constant(expr) && (own_reads(expr) & reads))
        return expr;
    FOR_INDEX (i, expr->count) {
        const Expr *found = expr_find_constant(expr->arguments[i], reads);
        if (found)
            return found;
    }
    return NULL;
}

static bool takes_numbers(const Expr *expr) {
    return expr->kind == EXPR_ARITHMETIC || expr_is_order_comparison(expr);
}

// `guard` is what the conjunctions around `expr` say of the same step, and `rigid` the part of that
// which holds at every step. Either may be NULL.
static const Expr *with_guards(Pool *pool, const Expr *expr, const Expr *guard, const Expr *rigid) {
    if (!(expr->reads & READS_PATHS))
        return guard && expr_contains(expr, takes_numbers) ? expr_and(pool, guard, expr) : expr;
    g_assert(expr->kind != EXPR_EXISTS || !guard || !(guard->free & slot_of(expr->variable)));
    for (uint32_t i = 0; expr->kind == EXPR_AND && i < expr->count; i++) {
        const Expr *conjunct = expr->arguments[i];
        if (!(conjunct->reads & READS_PATHS))
            guard = guard ? expr_and(pool, guard, conjunct) : conjunct;
        if (!(conjunct->reads & (READS_PATHS | READS_FLUENT | READS_ACTION)))
            rigid = rigid ? expr_and(pool, rigid, conjunct) : conjunct;
    }
    g_autofree const Expr **arguments = g_new(const Expr *, expr->count + 1);
    FOR_INDEX (i, expr->count)
        arguments[i] = with_guards(pool, expr->arguments[i],
                                   expr->kind == EXPR_TEMPORAL ? rigid : guard, rigid);
    return expr_new(pool, *expr, arguments, expr->count);
}

const Expr *expr_distribute_guards(Pool *pool, const Expr *formula) {
    return with_guards(pool, formula, NULL, NULL);
}
