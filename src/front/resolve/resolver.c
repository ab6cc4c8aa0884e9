// The resolver's own state: its errors, and the variables that are in scope.
#include "front/resolve/resolver.h"

Resolver resolver_new(Signature *signature, Pool *pool, Nesting nesting) {
    return (Resolver){.signature = signature,
                      .pool = pool,
                      .nesting = nesting,
                      .stamp = expr_value(pool, value_of_integer(0), NO_SPAN),
                      .wanted = WANTED_FORMULA,
                      .variables = pool_list(pool),
                      .bound = pool_list(pool),
                      .guards = pool_list(pool)};
}

const Expr *resolver_error_expr(Resolver *resolver, Span span) {
    resolver->failed = true;
    return expr_wild_card(resolver->pool, span);
}

const Expr *resolver_fail(Resolver *resolver, Span span, const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    report_error(resolver->signature->reader.diagnostics, span, "%s", message);
    return resolver_error_expr(resolver, span);
}

void resolver_forbid(Resolver *resolver, const Expr *formula, unsigned reads, const char *reason) {
    const Expr *constant = expr_find_constant(formula, reads);
    if (!constant)
        return;
    const Family *family = constant->kind == EXPR_CONSTANT ? constant->family : NULL;
    const char *what = "a fluent";
    if (constant->reads & reads & READS_ACTION)
        what = "an action";
    else if (constant->reads & reads & READS_SD_FLUENT)
        what = "a statically determined fluent (sdFluent)";
    else if (constant->reads & reads & READS_RIGID)
        what = "a rigid constant";
    resolver_fail(resolver, constant->span, "'%s' is %s, but %s",
                  family ? family->name : constant->arguments[0]->variable->name, what, reason);
    if (family)
        report_declaration(resolver->signature->reader.diagnostics, family->span, family->name);
}

Dependence resolver_enter_nonmonotone(Resolver *resolver, Span span) {
    Dependence outer = resolver->dependence;
    if (outer != DEPENDS_ON_TRUTH)
        resolver->dependence =
            language_at(span)->has_stable_models ? DEPENDS_NONMONOTONELY : DEPENDS_ON_TRUTH;
    return outer;
}

static Variable *new_variable(Resolver *resolver, const char *name, const Sort *sort, uint32_t slot,
                              Span span) {
    Variable *variable = POOL_INIT(resolver->pool, Variable, name, sort, slot % SLOT_COUNT);
    if (resolver->variables->len + resolver->deepest > SLOT_COUNT - 1 && !resolver->failed)
        resolver_fail(resolver, span, "expected fewer than %d variables in one statement",
                      SLOT_COUNT);
    if (sort->steps != STEPS_NONE && !resolver->allows_stamps)
        resolver_fail(resolver, span,
                      "'%s' ranges over steps, which only a query or a bounded property has", name);
    return variable;
}

const Variable *resolver_add_variable(Resolver *resolver, const char *name, const Sort *sort,
                                      Span span) {
    Variable *variable = new_variable(resolver, name, sort, resolver->variables->len, span);
    if (resolver->variables->len < SLOT_COUNT)
        list_add(resolver->variables, variable);
    return variable;
}

// The name and sort of the variable that `term` is, if it is one.
static bool find_declaration(Resolver *resolver, const Term *term, VariableDeclaration *found) {
    Signature *signature = resolver->signature;
    const VariableDeclaration *declared = term_variable(signature, term);
    bool undeclared = !signature_lookup(signature, term);
    if (declared) {
        *found = *declared;
    } else if (undeclared && term_is(term, "var", 2)) {
        *found = (VariableDeclaration){pool_adopt(resolver->pool, span_quote(term->span), g_free),
                                       resolve_sort(signature, term->arguments[0]), term->span};
    } else if (undeclared && resolver->implicit_variables && term_is_word(term) &&
               (g_ascii_isupper(term->name[0]) || term->name[0] == '_')) {
        *found = (VariableDeclaration){term->name, signature->objects, term->span};
    } else {
        return false;
    }
    return found->sort != NULL;
}

const Variable *resolver_variable(Resolver *resolver, const Term *term) {
    VariableDeclaration declaration;
    if (!find_declaration(resolver, term, &declaration))
        return NULL;
    for (uint32_t i = resolver->bound->len; i-- > 0;) {
        const Variable *variable = resolver->bound->pdata[i];
        if (g_str_equal(variable->name, declaration.name))
            return variable;
    }
    FOR_EACH (const Variable, variable, resolver->variables) {
        if (g_str_equal(variable->name, declaration.name) && !g_str_equal(variable->name, "_"))
            return variable;
    }
    return resolver_add_variable(resolver, declaration.name, declaration.sort, term->span);
}

const Expr *resolver_undeclared(Resolver *resolver, const Term *term, Wanted wanted,
                                const Sort *expected) {
    const Name *name = signature_lookup(resolver->signature, term);
    if (!term_is_application(term) || (name && !name->has_error))
        return resolver_fail(resolver, term->span, "expected %s here",
                             wanted == WANTED_VARIABLE
                                 ? "a variable"
                                 : "a term (an object, a number, a variable or a constant)");
    if (!name)
        report_undeclared(resolver->signature, term,
                          wanted == WANTED_TERM && resolver->wants_objects ? WANTED_OBJECT : wanted,
                          expected);
    return resolver_error_expr(resolver, term->span);
}

// Moves to `taken` the guards, from index `first` on, in which the variable is free.
static void take_guards(Resolver *resolver, uint32_t first, const Variable *variable,
                        GPtrArray *taken) {
    g_assert(first <= resolver->guards->len);
    GPtrArray *guards = resolver->guards;
    uint32_t kept = first;
    for (uint32_t i = first; i < guards->len; i++) {
        if (((const Expr *)guards->pdata[i])->free & slot_of(variable))
            list_add(taken, guards->pdata[i]);
        else
            guards->pdata[kept++] = guards->pdata[i];
    }
    g_ptr_array_set_size(guards, (int)kept);
}

// A weight without a value adds nothing, so its guards join the condition.
static const Expr *resolve_weight(Resolver *resolver, const Term *term, GPtrArray *conditions) {
    GPtrArray *outer = resolver->guards;
    resolver->guards = conditions;
    const Expr *weight = resolve_term(resolver, term, NULL);
    resolver->guards = outer;
    if (weight->kind == EXPR_VALUE && !value_is_integer(weight->value) &&
        weight->value != VALUE_NONE)
        resolver_fail(resolver, term->span, "expected a number as the weight of a sum");
    return weight;
}

const Expr *resolve_quantifier(Resolver *resolver, Quantifier quantifier) {
    g_assert(quantifier.kind == EXPR_EXISTS || quantifier.kind == EXPR_COUNT);
    g_assert(quantifier.binder_count > 0 && (quantifier.body || quantifier.weight));
    Pool *pool = resolver->pool;
    const Term *binder = quantifier.binders[0];
    VariableDeclaration declaration;
    if (!find_declaration(resolver, binder, &declaration))
        return resolver_undeclared(resolver, binder, WANTED_VARIABLE, NULL);
    if (resolver->bound->len >= SLOT_COUNT)
        return resolver_error_expr(resolver, quantifier.span);
    resolver->deepest = MAX(resolver->deepest, resolver->bound->len + 1);
    const Variable *variable = new_variable(resolver, declaration.name, declaration.sort,
                                            SLOT_COUNT - 1 - resolver->bound->len, binder->span);
    list_add(resolver->bound, variable);
    uint32_t first_guard = resolver->guards->len;
    g_autoptr(GPtrArray) guarded = g_ptr_array_new();
    const Expr *parts[2] = {NULL, NULL};
    quantifier.binders++;
    if (--quantifier.binder_count > 0) {
        parts[0] = resolve_quantifier(resolver, quantifier);
        // In `count[X,Y | F]` only the innermost count has a formula that can take guards.
        take_guards(resolver, first_guard, variable, guarded);
    } else {
        if (quantifier.weight)
            parts[1] = resolve_weight(resolver, quantifier.weight, guarded);
        const Expr *body = quantifier.body ? resolve_formula(resolver, quantifier.body)
                                           : expr_truth(pool, true, quantifier.span);
        g_ptr_array_insert(guarded, 0, (Expr *)body);
        take_guards(resolver, first_guard, variable, guarded);
        body = guarded->len > 1 ? expr_all(pool, guarded, body->span) : body;
        parts[0] = quantifier.negated ? expr_not(pool, body, body->span) : body;
    }
    g_ptr_array_set_size(resolver->bound, (int)resolver->bound->len - 1);
    return expr_new(pool,
                    (Expr){.kind = quantifier.kind, .variable = variable, .span = quantifier.span},
                    parts, parts[1] ? 2 : 1);
}
