// The short reason for a violation.
#include "run/why.h"

// A rule's `_` is printed as it was typed, without the quantifier that it stands for.
static const Expr *as_typed(Pool *pool, const Expr *expr) {
    if (expr->kind == EXPR_EXISTS && g_str_equal(expr->variable->name, "_"))
        return as_typed(pool, expr->arguments[0]);
    if (expr->count == 0 || expr->kind == EXPR_ATOM)
        return expr;
    const Expr **arguments = POOL_MANY(pool, const Expr *, expr->count);
    FOR_INDEX (i, expr->count)
        arguments[i] = as_typed(pool, expr->arguments[i]);
    return expr_new(pool, *expr, arguments, expr->count);
}

GArray *why_violated(Pool *pool, const Signature *signature, const Monitor *monitor,
                     const Value *values, const char *facts) {
    static const char *const words[] = {[MONITOR_ALWAYS] = "expected: ",
                                        [MONITOR_EVENTUALLY] = "expected in time: ",
                                        [MONITOR_NEVER] = "must not be: "};
    Bindings bindings = {0};
    FOR_INDEX (slot, monitor->instance_variables) {
        bindings.bound |= (Slots)1 << slot;
        bindings.of[slot] = values[slot];
    }
    GString *rule = g_string_append(pool_text(pool), words[monitor->mode]);
    expr_print(signature, as_typed(pool, monitor->formula), &bindings, rule);
    const Reason lines[] = {{.text = rule->str}, {.text = facts}};
    return g_array_append_vals(pool_array(pool, sizeof(Reason)), lines, facts ? 2 : 1);
}
