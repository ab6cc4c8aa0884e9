#include "front/declarations.h"
#include "front/resolve.h"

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

static const Expr *stand_in(Resolver *resolver, Span span) {
    resolver->failed = true;
    return expr_new(resolver->pool, (Expr){.kind = EXPR_ANY, .span = span}, NULL, 0);
}

const Expr *resolver_fail(Resolver *resolver, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    report_error(resolver->signature->reader.diagnostics, span, "%s", message);
    return stand_in(resolver, span);
}

static Variable *new_variable(Resolver *resolver, const char *name, const Sort *sort, uint32_t slot,
                              Span span) {
    Variable *variable = POOL_NEW(resolver->pool, Variable);
    *variable = (Variable){name, sort, slot % SLOT_COUNT};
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
    list_add(resolver->variables, variable);
    return variable;
}

// The name and sort of the variable that `term` is, if it is one.
static bool find_declaration(Resolver *resolver, const Term *term, VariableDeclaration *found) {
    Signature *signature = resolver->signature;
    const VariableDeclaration *declared =
        term_is_word(term) ? signature_variable(signature, term->name, term->span.source) : NULL;
    bool undeclared = !signature_find(signature, term->name, term->arity);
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

static const Expr *undeclared(Resolver *resolver, const Term *term, Wanted wanted,
                              const Sort *expected) {
    const Name *name = signature_find(resolver->signature, term->name, term->arity);
    if (!term_is_application(term) || (name && !name->faulty))
        return resolver_fail(resolver, term->span, "expected %s here",
                             wanted == WANTED_VARIABLE
                                 ? "a variable"
                                 : "a term (an object, a number, a variable or a constant)");
    if (!name)
        report_undeclared(resolver->signature, term, wanted, expected);
    return stand_in(resolver, term->span);
}

const Expr *resolve_quantifier(Resolver *resolver, ExprKind kind, Term *const *binders,
                               uint32_t count, const Term *body, bool negated, Span span) {
    Pool *pool = resolver->pool;
    VariableDeclaration declaration;
    if (!find_declaration(resolver, binders[0], &declaration))
        return undeclared(resolver, binders[0], WANTED_VARIABLE, NULL);
    resolver->deepest = MAX(resolver->deepest, resolver->bound->len + 1);
    const Variable *variable =
        new_variable(resolver, declaration.name, declaration.sort,
                     SLOT_COUNT - 1 - resolver->bound->len, binders[0]->span);
    list_add(resolver->bound, variable);
    uint32_t first_guard = resolver->guards->len;
    const Expr *inner =
        count > 1 ? resolve_quantifier(resolver, kind, binders + 1, count - 1, body, negated, span)
                  : resolve_formula(resolver, body);
    for (uint32_t i = resolver->guards->len; i-- > first_guard;) {
        const Expr *guard = resolver->guards->pdata[i];
        if (!(guard->free & slot_of(variable)))
            continue;
        // A count's own comparison already passes over a constant without a value.
        if (kind == EXPR_EXISTS || count == 1)
            inner = expr_and(pool, inner, guard);
        g_ptr_array_remove_index(resolver->guards, i);
    }
    g_ptr_array_set_size(resolver->bound, (int)resolver->bound->len - 1);
    inner = negated ? expr_not(pool, inner, inner->span) : inner;
    return expr_new(pool, (Expr){.kind = kind, .variable = variable, .span = span}, &inner, 1);
}

static const Sort *sort_of_term(const Expr *term) {
    if (term->kind == EXPR_VARIABLE)
        return term->variable->sort->steps == STEPS_NONE ? term->variable->sort : NULL;
    return term->kind == EXPR_CONSTANT ? term->family->domain : NULL;
}

void resolver_check_sort(Resolver *resolver, const Expr *term, const Sort *sort,
                         const Family *family) {
    Diagnostics *diagnostics = resolver->signature->reader.diagnostics;
    const Sort *own = sort_of_term(term);
    if (family->is_knowledge)
        return;
    if (term->kind == EXPR_VALUE && !sort_has(sort, term->value)) {
        g_autofree char *text = value_text(resolver->signature->reader.values, term->value);
        resolver_fail(resolver, term->span,
                      "'%s' is outside the sort that '%s' has here; expected a member of %s", text,
                      family->name, sort->name);
    } else if (own && sort_size(own) > 0 && sort_size(sort) > 0 && sort_overlap(own, sort) == 0) {
        report_warning(
            diagnostics, WARNING_OUTSIDE_SORT, term->span,
            "this has the sort %s, but '%s' expects %s here, so the atom is always false",
            own->name, family->name, sort->name);
    } else {
        return;
    }
    report_note(diagnostics, family->span, "'%s' is declared here", family->name);
}

static bool always_has_value(const Expr *constant) {
    if (constant->kind == EXPR_INDIRECT || constant->family->kind == KIND_ATTRIBUTE)
        return false;
    FOR_INDEX (i, constant->count) {
        const Sort *own = sort_of_term(constant->arguments[i]);
        if (constant->arguments[i]->kind != EXPR_VALUE &&
            (!own || sort_overlap(own, constant->family->parameters[i]) < sort_size(own)))
            return false;
    }
    return true;
}

const Expr *resolver_nest(Resolver *resolver, const Expr *operand) {
    if (resolver->nesting == NESTING_HOISTED && expr_is_constant(operand) &&
        !always_has_value(operand))
        list_add(resolver->guards,
                 expr_new(resolver->pool, (Expr){.kind = EXPR_DEFINED, .span = operand->span},
                          &operand, 1));
    return operand;
}

const Expr *resolver_add_guards(Resolver *resolver, const Expr *formula) {
    if (resolver->guards->len == 0)
        return formula;
    g_ptr_array_insert(resolver->guards, 0, (Expr *)formula);
    formula = expr_all(resolver->pool, resolver->guards, formula->span);
    g_ptr_array_set_size(resolver->guards, 0);
    return formula;
}

static const Expr *read_constant(Resolver *resolver, Expr shape, const Expr *const *arguments,
                                 uint32_t count) {
    if (resolver->nesting == NESTING_WHERE)
        return resolver_fail(resolver, shape.span,
                             "a 'where' condition is about variables and objects only; expected "
                             "this constant in the 'if' part");
    bool rigid = shape.kind == EXPR_CONSTANT && shape.family->kind == KIND_RIGID;
    if (!resolver->stamp && !rigid)
        return resolver_fail(resolver, shape.span,
                             "expected a step for this, as in '0: ...' or 'maxstep: ...'");
    shape.stamp =
        rigid ? expr_value(resolver->pool, value_of_integer(0), NO_SPAN) : resolver->stamp;
    return expr_new(resolver->pool, shape, arguments, count);
}

static const Expr *resolve_constant(Resolver *resolver, const Term *term, const Family *family) {
    g_autofree const Expr **arguments = g_new(const Expr *, term->arity + 1);
    FOR_INDEX (i, term->arity) {
        const Sort *sort = family->parameters[i];
        arguments[i] =
            sort->families
                ? resolve_name(resolver, term->arguments[i])
                : resolver_nest(resolver, resolve_term(resolver, term->arguments[i], sort));
        resolver_check_sort(resolver, arguments[i], sort, family);
    }
    return read_constant(resolver,
                         (Expr){.kind = EXPR_CONSTANT, .family = family, .span = term->span},
                         arguments, term->arity);
}

static const Expr *resolve_object(Resolver *resolver, const Term *term, const Name *name,
                                  bool names_only) {
    Signature *signature = resolver->signature;
    g_autofree const Expr **arguments = g_new(const Expr *, term->arity + 1);
    bool literal = true;
    FOR_INDEX (i, term->arity) {
        arguments[i] =
            names_only ? resolve_name(resolver, term->arguments[i])
                       : resolver_nest(resolver, resolve_term(resolver, term->arguments[i], NULL));
        literal &= arguments[i]->kind == EXPR_VALUE;
        if (resolver->allows_wild_cards && !name->is_object)
            resolver_check_sort(resolver, arguments[i], name->family->parameters[i], name->family);
    }
    if (!literal)
        return expr_new(resolver->pool,
                        (Expr){.kind = EXPR_OBJECT, .name = name->text, .span = term->span},
                        arguments, term->arity);
    Value value = term_value(signature->reader.values, term);
    if (name->family || sort_has(signature->objects, value))
        return expr_value(resolver->pool, value, term->span);
    const Expr *failure = resolver_fail(
        resolver, term->span, "there is no such object; expected arguments in the sorts of '%s'",
        name->text);
    report_note(signature->reader.diagnostics, name->span, "'%s' is declared here", name->text);
    return failure;
}

static const Expr *resolve_any(Resolver *resolver, const Term *term, const Sort *expected,
                               bool names_only);

static const Expr *apply(Resolver *resolver, const char *name, const Expr *const *operands,
                         uint32_t count, Span span) {
    Expr shape = {.kind = EXPR_ARITHMETIC, .name = name, .span = span};
    arithmetic_named(name, count, &shape.operation);
    return expr_new(resolver->pool, shape, operands, count);
}

static const Expr *resolve_arithmetic(Resolver *resolver, const Term *term, const char *name,
                                      bool names_only) {
    const Expr *operands[2];
    FOR_INDEX (i, term->arity) {
        operands[i] =
            resolver_nest(resolver, resolve_any(resolver, term->arguments[i], NULL, names_only));
        if (operands[i]->kind == EXPR_VALUE && !value_is_integer(operands[i]->value))
            resolver_fail(resolver, operands[i]->span, "expected a number as an operand of '%s'",
                          name);
    }
    return apply(resolver, name, operands, term->arity, term->span);
}

// CCalc's `sum2`, `diff2` and `prod2`, which stop at maxAdditive. NULL for any other term.
static const Expr *resolve_clamped(Resolver *resolver, const Term *term) {
    static const char *const names[][2] = {{"sum2", "+"}, {"diff2", "-"}, {"prod2", "*"}};
    int64_t bound = resolver->signature->additive_bound;
    FOR_INDEX (i, bound < 0 ? 0 : G_N_ELEMENTS(names)) {
        if (!term_is(term, names[i][0], 2))
            continue;
        const Expr *capped[] = {resolve_arithmetic(resolver, term, names[i][1], false),
                                expr_value(resolver->pool, value_of_integer(bound), term->span)};
        const Expr *floored[] = {apply(resolver, "min", capped, 2, term->span),
                                 expr_value(resolver->pool, value_of_integer(-bound), term->span)};
        return apply(resolver, "max", floored, 2, term->span);
    }
    return NULL;
}

// A term that no declaration explains.
static const Expr *resolve_built_in(Resolver *resolver, const Term *term, const Sort *expected,
                                    bool names_only) {
    Arithmetic operation;
    if (arithmetic_named(term->name, term->arity, &operation))
        return resolve_arithmetic(resolver, term, term->name, names_only);
    if (term_is(term, ":", 2))
        return resolve_stamped(resolver, term, false);
    if (term_is(term, TERM_COUNT, 2))
        return resolve_quantifier(resolver, EXPR_COUNT, term->arguments[0]->arguments,
                                  term->arguments[0]->arity, term->arguments[1], false, term->span);
    if (term_is(term, "maxstep", 0) && resolver->allows_stamps)
        return expr_new(resolver->pool, (Expr){.kind = EXPR_MAXSTEP, .span = term->span}, NULL, 0);
    const Expr *clamped = resolve_clamped(resolver, term);
    return clamped ? clamped
                   : undeclared(resolver, term,
                                expected || term->arity == 0 ? WANTED_TERM : resolver->wanted,
                                expected);
}

// A name that is both an object and a constant is the object where the place takes that object.
static bool means_object(const Resolver *resolver, const Term *term, const Name *name,
                         const Sort *expected) {
    return !name->family ||
           (name->is_object && expected &&
            (term->arity > 0 ||
             sort_has(expected, term_value(resolver->signature->reader.values, term))));
}

static const Expr *resolve_any(Resolver *resolver, const Term *term, const Sort *expected,
                               bool names_only) {
    if (term->kind == TERM_NUMBER)
        return expr_value(resolver->pool, value_of_integer(term->number), term->span);
    if (term->kind == TERM_PLACEHOLDER)
        return resolver_fail(resolver, term->span,
                             "this placeholder does not occur in its macro's pattern");
    if (resolver->allows_wild_cards && term_is(term, "_", 0))
        return expr_new(resolver->pool, (Expr){.kind = EXPR_ANY, .span = term->span}, NULL, 0);
    const Variable *variable = resolver_variable(resolver, term);
    if (variable) {
        const Expr *use = expr_variable(resolver->pool, variable, term->span);
        return variable->sort->families && !names_only
                   ? read_constant(resolver, (Expr){.kind = EXPR_INDIRECT, .span = term->span},
                                   &use, 1)
                   : use;
    }
    const Name *name = signature_find(resolver->signature, term->name, term->arity);
    if (!name)
        return resolve_built_in(resolver, term, expected, names_only);
    if (name->faulty || (!name->family && !name->is_object))
        return stand_in(resolver, term->span);
    if (names_only || means_object(resolver, term, name, expected))
        return resolve_object(resolver, term, name, names_only);
    return resolve_constant(resolver, term, name->family);
}

const Expr *resolve_term(Resolver *resolver, const Term *term, const Sort *expected) {
    return resolve_any(resolver, term, expected, expected && expected->families);
}

const Expr *resolve_name(Resolver *resolver, const Term *term) {
    return resolve_any(resolver, term, NULL, true);
}

static const Expr *any_instance(Resolver *resolver, const Family *family, Span span) {
    const Expr *any = expr_new(resolver->pool, (Expr){.kind = EXPR_ANY, .span = span}, NULL, 0);
    const Expr *arguments[MOST_ARGUMENTS];
    FOR_INDEX (i, family->arity)
        arguments[i] = any;
    return expr_new(resolver->pool, (Expr){.kind = EXPR_OBJECT, .name = family->name, .span = span},
                    arguments, family->arity);
}

const Expr *resolve_pattern(Resolver *resolver, const Term *term) {
    const Name *name = signature_find(resolver->signature, term->name, term->arity);
    if (term_is_word(term) && !(name && (name->family || name->variables))) {
        FOR_EACH (const Family, family, resolver->signature->families) {
            if (g_str_equal(family->name, term->name))
                return any_instance(resolver, family, term->span);
        }
    }
    if (!name && !term_is(term, "_", 0) && term_is_application(term))
        return undeclared(resolver, term, resolver->wanted, NULL);
    bool names_constants =
        name && (name->family || name->faulty ||
                 (name->variables && resolver_variable(resolver, term)->sort->families));
    if (!names_constants && !term_is(term, "_", 0))
        return resolver_fail(resolver, term->span,
                             "expected a constant, with variables or '_' as arguments");
    resolver->allows_wild_cards = true;
    const Expr *pattern = resolve_name(resolver, term);
    resolver->allows_wild_cards = false;
    return pattern;
}
