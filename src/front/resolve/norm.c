// The formulas `acts` and `compliant`, written out from the norms.
#include "front/resolve/norm.h"

#include "front/resolve/rename.h"

const Expr *norm_for_some(Pool *pool, const Norm *norm, const Expr *formula) {
    for (uint32_t slot = norm->variables->len; slot-- > norm->obliged->len;) {
        const Variable *variable = norm->variables->pdata[slot];
        if (formula->free & slot_of(variable))
            formula = expr_exists(pool, variable, formula, formula->span);
    }
    return formula;
}

// That the act of `norm` is performed, by `agent` unless that is NULL.
static const Expr *performed(Resolver *resolver, const Norm *norm, const Expr *agent,
                             bool without_permission, Span span) {
    Pool *pool = resolver->pool;
    SlotRenaming renaming = {
        .enclosing = resolver->bound->len, .stamp = resolver->stamp, .span = &span};
    resolver->deepest =
        MAX(resolver->deepest, renaming.enclosing + norm->variables->len + norm->deepest);
    if (resolver->variables->len + resolver->deepest >= SLOT_COUNT)
        return resolver_fail(resolver, span,
                             "expected fewer than %d variables in one statement, with those of the "
                             "norms",
                             SLOT_COUNT);
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    FOR_EACH (const Variable, variable, norm->variables) {
        renaming.by_slot[variable->slot] = POOL_INIT(pool, Variable, variable->name, variable->sort,
                                                     SLOT_COUNT - 1 - renaming.enclosing++);
        list_add(variables, renaming.by_slot[variable->slot]);
    }
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    list_add(parts, expr_renamed(pool, norm->act, &renaming));
    if (agent)
        list_add(parts,
                 expr_equation(pool, expr_renamed(pool, norm->agent, &renaming), agent, span));
    if (without_permission)
        list_add(parts, expr_not(pool, expr_renamed(pool, norm->permission, &renaming), span));
    return expr_for_some(pool, variables, expr_all(pool, parts, span));
}

static bool is_count(const Expr *expr) {
    return expr->kind == EXPR_COUNT;
}

// A count is refused, as its variables would have the slots of the norm's.

static const Expr *resolve_agent(Resolver *resolver, const Term *term) {
    const Norm *first = resolver->signature->norms->pdata[0];
    const Sort *sort = first->agent->kind == EXPR_VARIABLE ? first->agent->variable->sort : NULL;
    const Expr *agent = resolver_nest(resolver, resolve_term(resolver, term, sort));
    return expr_contains(agent, is_count)
               ? resolver_fail(resolver, term->span, "expected an agent, and not a count or a sum")
               : agent;
}

const Expr *resolve_conduct(Resolver *resolver, const Term *term) {
    bool is_acts = term_is(term, "acts", 1);
    if (!is_acts && !term_is(term, "compliant", 0) && !term_is(term, "compliant", 1))
        return NULL;
    const GPtrArray *norms = resolver->signature->norms;
    if (!norms)
        return resolver_fail(resolver, term->span, "a norm cannot speak of '%s'", term->name);
    if (norms->len == 0)
        return resolver_fail(resolver, term->span,
                             "'%s' is not declared, and there is no ':- norm' to give it a meaning",
                             term->name);
    if (!resolver->stamp)
        return resolver_fail(resolver, term->span, "expected a step for this, as in '0: ...'");
    const Expr *agent = term->arity ? resolve_agent(resolver, term->arguments[0]) : NULL;
    g_autoptr(GPtrArray) acts = g_ptr_array_new();
    FOR_EACH (const Norm, norm, norms) {
        if (!resolver->failed && (is_acts || norm->permission))
            list_add(acts, performed(resolver, norm, agent, !is_acts, term->span));
    }
    const Expr *some = expr_any(resolver->pool, acts, term->span);
    return is_acts ? some : expr_not(resolver->pool, some, term->span);
}
