#include "front/resolve/rename.h"

const Expr *expr_renamed(Pool *pool, const Expr *expr, SlotRenaming *renaming) {
    Expr shape = *expr;
    if (expr->kind == EXPR_EXISTS || expr->kind == EXPR_COUNT) {
        const Variable *bound = expr->variable;
        g_assert(bound->slot >= renaming->enclosing);
        renaming->by_slot[bound->slot] =
            POOL_INIT(pool, Variable, bound->name, bound->sort, bound->slot - renaming->enclosing);
    }
    if (expr->kind == EXPR_EXISTS || expr->kind == EXPR_COUNT || expr->kind == EXPR_VARIABLE)
        shape.variable = renaming->by_slot[expr->variable->slot];
    bool is_rigid = expr->kind == EXPR_CONSTANT && expr->family->kind == KIND_RIGID;
    if (renaming->stamp && expr->stamp && !is_rigid)
        shape.stamp = renaming->stamp;
    if (renaming->span)
        shape.span = *renaming->span;
    g_autofree const Expr **arguments = g_new(const Expr *, expr->count + 1);
    FOR_INDEX (i, expr->count)
        arguments[i] = expr_renamed(pool, expr->arguments[i], renaming);
    return expr_new(pool, shape, arguments, expr->count);
}
