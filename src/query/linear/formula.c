#include "query/linear/formula.h"

#include "query/linear/tuning.h"

typedef struct {
    Task *task;
    Paths moving, idling; // to ground atoms with; each has its own cache
    bool has_dead_ends;
    GArray *nodes;
    GHashTable *known; // from a node to its index
} Builder;

LtlNode ltl_top(const LtlFormula *formula, Ltl part) {
    LtlNode node = AT(formula->nodes, LtlNode, part / 2);
    if (!ltl_is_negated(part))
        return node;
    return (LtlNode){node.kind, ltl_not(node.left), ltl_not(node.right), lit_not(node.lit),
                     lit_not(node.idle)};
}

static Ltl make(Builder *builder, LtlNode node) {
    g_autoptr(GBytes) key = g_bytes_new(&node, sizeof node);
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(builder->known, key, NULL, &known))
        return 2 * GPOINTER_TO_UINT(known);
    uint32_t index = builder->nodes->len;
    g_hash_table_insert(builder->known,
                        pool_adopt_bytes(builder->task->pool, g_steal_pointer(&key)),
                        GUINT_TO_POINTER(index));
    g_array_append_val(builder->nodes, node);
    grounder_spend(builder->task->grounder, INSTANCES_PER_NODE);
    return 2 * index;
}

static Ltl apply(Builder *builder, LtlKind kind, Ltl left, Ltl right) {
    return make(builder, (LtlNode){.kind = kind, .left = left, .right = right});
}

static Ltl both(Builder *builder, Ltl left, Ltl right) {
    Ltl first = MIN(left, right);
    Ltl second = MAX(left, right);
    if (first == LTL_FALSE || first == LTL_TRUE || first == second)
        return first == LTL_FALSE ? LTL_FALSE : second;
    return apply(builder, LTL_AND, first, second);
}

static Ltl either(Builder *builder, Ltl left, Ltl right) {
    return ltl_not(both(builder, ltl_not(left), ltl_not(right)));
}

static Ltl dual(Builder *builder, LtlKind kind, Ltl left, Ltl right) {
    return ltl_not(apply(builder, kind, ltl_not(left), ltl_not(right)));
}

static Ltl ground_atom_formula(Builder *builder, const Expr *expr) {
    Grounder *grounder = builder->task->grounder;
    Lit lit = paths_ground(&builder->moving, expr, 1);
    if (lit == NO_LIT)
        return LTL_FALSE;
    if (!(expr->reads & READS_ACTION)) {
        Lit positive = lit_of_node(lit_node(lit));
        Ltl atom = make(builder, (LtlNode){LTL_STATE_ATOM, .lit = positive, .idle = positive});
        return lit_negated(lit) ? ltl_not(atom) : atom;
    }
    // The grounder makes each action false itself, as laws could otherwise derive one.
    grounder->is_idle = true;
    Lit idle = builder->has_dead_ends ? paths_ground(&builder->idling, expr, 1) : LIT_FALSE;
    grounder->is_idle = false;
    return idle == NO_LIT ? LTL_FALSE
                          : make(builder, (LtlNode){LTL_ACTION_ATOM, .lit = lit, .idle = idle});
}

static Ltl ground(Builder *builder, const Expr *expr);

static Ltl ground_operator(Builder *builder, const Expr *expr) {
    Ltl first = ground(builder, expr->arguments[0]);
    Ltl second = expr->count == 2 ? ground(builder, expr->arguments[1]) : LTL_FALSE;
    bool is_past = temporal_is_past(expr->temporal);
    LtlKind until = is_past ? LTL_SINCE : LTL_UNTIL;
    switch (expr->temporal) {
    case TEMPORAL_NEXT:
    case TEMPORAL_YESTERDAY:
        return apply(builder, is_past ? LTL_YESTERDAY : LTL_NEXT, first, LTL_FALSE);
    case TEMPORAL_FINALLY:
    case TEMPORAL_ONCE:
        return apply(builder, until, LTL_TRUE, first);
    case TEMPORAL_GLOBALLY:
    case TEMPORAL_HISTORICALLY:
        return dual(builder, until, LTL_FALSE, first);
    case TEMPORAL_RELEASE:
        return dual(builder, until, first, second);
    case TEMPORAL_WEAK_UNTIL:
        return dual(builder, until, second, either(builder, first, second));
    default:
        g_assert(expr->temporal == TEMPORAL_UNTIL || expr->temporal == TEMPORAL_SINCE);
        return apply(builder, until, first, second);
    }
}

static Ltl ground(Builder *builder, const Expr *expr) {
    if (builder->task->diagnostics->errors > 0)
        return LTL_FALSE;
    if (expr->kind == EXPR_NOT)
        return ltl_not(ground(builder, expr->arguments[0]));
    if (!(expr->reads & READS_PATHS))
        return ground_atom_formula(builder, expr);
    if (expr->kind == EXPR_TEMPORAL)
        return ground_operator(builder, expr);
    if (expr->kind == EXPR_EXISTS) {
        Ltl some = LTL_FALSE;
        FOR_BINDINGS (builder->task->grounder, expr->variable, NULL)
            some = either(builder, some, ground(builder, expr->arguments[0]));
        return some;
    }
    if (expr->kind == EXPR_AND) {
        Ltl all = LTL_TRUE;
        FOR_INDEX (i, expr->count)
            all = both(builder, all, ground(builder, expr->arguments[i]));
        return all;
    }
    g_assert(expr->kind == EXPR_IFF);
    Ltl left = ground(builder, expr->arguments[0]);
    Ltl right = ground(builder, expr->arguments[1]);
    Ltl neither = both(builder, ltl_not(left), ltl_not(right));
    return either(builder, both(builder, left, right), neither);
}

LtlFormula ltl_ground(const Parameters *parameters, const Expr *claim, bool has_dead_ends) {
    Task *task = parameters->task;
    Parameters when_idle = *parameters;
    when_idle.grounded = pool_table(task->pool, NULL, NULL);
    Builder builder = {.task = task,
                       .moving = {.task = task, .parameters = parameters},
                       .idling = {.task = task, .parameters = &when_idle},
                       .has_dead_ends = has_dead_ends,
                       .nodes = pool_array(task->pool, sizeof(LtlNode)),
                       .known = pool_table(task->pool, g_bytes_hash, g_bytes_equal)};
    grounder_restart(task->grounder, claim->span);
    make(&builder, (LtlNode){LTL_STATE_ATOM, .lit = LIT_FALSE, .idle = LIT_FALSE});
    Ltl root = ground(&builder, claim);
    return (LtlFormula){builder.nodes, root};
}
