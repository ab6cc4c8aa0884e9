// Resolves the cardinality formula of BC+, `L {X,Y | F} U`: from L to U bindings of X,Y make F
// true.
#include "front/resolve/resolver.h"

static const Expr *compared(Pool *pool, const Expr *left, const char *relation, const Expr *right,
                            Span span) {
    Expr shape = {.kind = EXPR_COMPARISON, .comparison = comparison_named(relation), .span = span};
    return expr_new(pool, shape, (const Expr *[]){left, right}, 2);
}

// `BOUND =< N` or `BOUND < N`, for the number N of the bindings that make the body true.
static const Expr *bounded_below(Resolver *resolver, const Term *braces, const Term *bound_term,
                                 const char *relation) {
    Pool *pool = resolver->pool;
    Span span = braces->span;
    Dependence outer = resolver_enter_nonmonotone(resolver, span);
    const Expr *bound = resolver_nest(resolver, resolve_term(resolver, bound_term, NULL));
    resolver->dependence = outer;
    if (bound->kind == EXPR_VALUE && !value_is_integer(bound->value))
        resolver_fail(resolver, bound_term->span, "expected a number as a bound");
    if (resolver->nesting == NESTING_HEAD)
        resolver_forbid(resolver, bound, READS_CONSTANT & ~READS_RIGID,
                        "the bounds of a head are fixed; expected a variable with its value");
    const Term *body = braces_part(braces, BRACES_BODY);
    if (braces_part(braces, BRACES_BINDERS)) {
        g_autoptr(GPtrArray) binders = term_items(braces_part(braces, BRACES_BINDERS), ",");
        Quantifier count = {.kind = EXPR_COUNT,
                            .binders = (Term **)binders->pdata,
                            .binder_count = binders->len,
                            .body = body,
                            .span = span};
        return compared(pool, bound, relation, resolve_quantifier(resolver, count), span);
    }
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    FOR_INDEX (number, 2) {
        const Expr *is_enough =
            compared(pool, bound, relation, expr_value(pool, value_of_integer(number), span), span);
        list_add(cases,
                 number ? expr_and(pool, is_enough, resolve_formula(resolver, body)) : is_enough);
    }
    return expr_any(pool, cases, span);
}

// The parser takes the bar of `{p | q}` for the end of a list of variables.
static const Term *with_bar_as_or(Resolver *resolver, const Term *braces) {
    const Term *before = braces_part(braces, BRACES_BINDERS);
    const Name *name = before ? signature_lookup(resolver->signature, before) : NULL;
    if (!name || !name->family)
        return braces;
    Term *parts[] = {term_new(resolver->pool, TERM_LIST, before->span, 0, NULL),
                     term_new(resolver->pool, "++", braces->span, 2, braces->arguments),
                     braces->arguments[BRACES_LOWER], braces->arguments[BRACES_UPPER]};
    return term_new(resolver->pool, TERM_BRACES, braces->span, BRACES_PARTS, parts);
}

const Expr *resolve_braces(Resolver *resolver, const Term *braces) {
    Pool *pool = resolver->pool;
    if (resolver->nesting == NESTING_HEAD && !resolver->allows_head_braces)
        return resolver_fail(resolver, braces->span,
                             "braces are the whole of a head; expected a law of their own");
    braces = with_bar_as_or(resolver, braces);
    const Term *lower = braces_part(braces, BRACES_LOWER);
    const Term *upper = braces_part(braces, BRACES_UPPER);
    g_autoptr(GPtrArray) bounds = g_ptr_array_new();
    if (lower || !upper)
        list_add(bounds, bounded_below(resolver, braces,
                                       lower ? lower : term_number(pool, 0, braces->span), "=<"));
    Dependence outer = resolver_enter_nonmonotone(resolver, braces->span);
    if (upper)
        list_add(bounds, expr_not(pool, bounded_below(resolver, braces, upper, "<"), braces->span));
    resolver->dependence = outer;
    return expr_all(pool, bounds, braces->span);
}
