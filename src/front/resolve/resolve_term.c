// Resolves terms and patterns.
#include "front/resolve/resolver.h"

static const Sort *sort_of_term(const Expr *term) {
    if (term->kind == EXPR_VARIABLE)
        return term->variable->sort->steps == STEPS_NONE ? term->variable->sort : NULL;
    return term->kind == EXPR_CONSTANT ? term->family->domain : NULL;
}

// Whether the sort's own file has a comma after `>>` that can explain the fault, which is reported.
static bool blames_comma(Resolver *resolver, const Sort *sort) {
    const LanguageUse *use = sort->span.source ? sort->span.source->language_use : NULL;
    if (!use || !use->subsort_comma.source || resolver->signature->is_complete)
        return false;
    language_require(resolver->signature->reader.diagnostics, FEATURE_SUBSORT_COMMA,
                     use->subsort_comma);
    resolver->failed = true;
    return true;
}

void resolver_check_sort(Resolver *resolver, const Expr *term, const Sort *sort,
                         const Family *family) {
    Diagnostics *diagnostics = resolver->signature->reader.diagnostics;
    const Sort *own = sort_of_term(term);
    if (family->is_knowledge)
        return;
    if (term->kind == EXPR_VALUE && !sort_has(sort, term->value)) {
        if (blames_comma(resolver, sort))
            return;
        g_autofree char *text = value_text(resolver->signature->reader.values, term->value);
        resolver_fail(resolver, term->span,
                      "'%s' is outside the sort that '%s' has here; expected a member of %s", text,
                      family->name, sort->name);
    } else if (own && sort_size(own) > 0 && sort_size(sort) > 0 && !sorts_may_meet(own, sort)) {
        if (blames_comma(resolver, sort))
            return;
        report_warning(
            diagnostics, WARNING_OUTSIDE_SORT, term->span,
            "this has the sort %s, but '%s' expects %s here, so the atom is always false",
            own->name, family->name, sort->name);
    } else {
        return;
    }
    report_declaration(diagnostics, family->span, family->name);
}

static bool always_has_value(const Expr *constant) {
    g_assert(expr_is_constant(constant));
    if (constant->kind == EXPR_INDIRECT || constant->family->kind == KIND_ATTRIBUTE)
        return false;
    FOR_INDEX (i, constant->count) {
        const Sort *own = sort_of_term(constant->arguments[i]);
        if (constant->arguments[i]->kind != EXPR_VALUE &&
            (!own || !sort_includes(constant->family->parameters[i], own)))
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
    shape.dependence = resolver->dependence;
    shape.stamp =
        rigid ? expr_value(resolver->pool, value_of_integer(0), NO_SPAN) : resolver->stamp;
    return expr_new(resolver->pool, shape, arguments, count);
}

static const Expr *resolve_constant(Resolver *resolver, const Term *term, const Family *family) {
    g_assert(term->arity == family->arity);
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
    report_declaration(signature->reader.diagnostics, name->span, name->text);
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
    g_assert(term->arity == 1 || term->arity == 2);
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
    if (bound < 0)
        return NULL;
    FOR_INDEX (i, G_N_ELEMENTS(names)) {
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

// `count[X,Y | F]`, `sum[X,Y | W]` or `sum[X,Y | W if F]`.
static const Expr *resolve_count(Resolver *resolver, const Term *term) {
    const Term *inside = term->arguments[1];
    Quantifier count = {.kind = EXPR_COUNT,
                        .binders = term->arguments[0]->arguments,
                        .binder_count = term->arguments[0]->arity,
                        .body = inside,
                        .span = term->span};
    if (term_is(term, TERM_SUM, 2)) {
        bool has_condition = term_is(inside, "if", 2);
        count.weight = has_condition ? inside->arguments[0] : inside;
        count.body = has_condition ? inside->arguments[1] : NULL;
    }
    Dependence outer = resolver_enter_nonmonotone(resolver, term->span);
    const Expr *total = resolve_quantifier(resolver, count);
    resolver->dependence = outer;
    return total;
}

// `hours(N)` is `N*3600`.
static const Expr *resolve_duration(Resolver *resolver, const Term *term, bool names_only) {
    Term *factors[] = {term->arguments[0],
                       term_number(resolver->pool, term_duration_unit(term), term->span)};
    return resolve_arithmetic(resolver, term_new(resolver->pool, "*", term->span, 2, factors), "*",
                              names_only);
}

// A term with an undeclared name: arithmetic, a time stamp, a count, `maxstep`, or an error.
static const Expr *resolve_built_in(Resolver *resolver, const Term *term, const Sort *expected,
                                    bool names_only) {
    Arithmetic operation;
    if (arithmetic_named(term->name, term->arity, &operation))
        return resolve_arithmetic(resolver, term, term->name, names_only);
    if (term_duration_unit(term))
        return resolve_duration(resolver, term, names_only);
    if (term_is(term, ":", 2))
        return resolve_stamped(resolver, term, false);
    if (term_is(term, TERM_COUNT, 2) || term_is(term, TERM_SUM, 2))
        return resolve_count(resolver, term);
    if (term_is(term, "maxstep", 0) && resolver->allows_stamps)
        return expr_new(resolver->pool, (Expr){.kind = EXPR_MAXSTEP, .span = term->span}, NULL, 0);
    const Expr *clamped = resolve_clamped(resolver, term);
    return clamped
               ? clamped
               : resolver_undeclared(resolver, term,
                                     expected || term->arity == 0 ? WANTED_TERM : resolver->wanted,
                                     expected);
}

// A name can be both an object and a constant. It means the object if the expected sort has it.
static bool means_object(const Resolver *resolver, const Term *term, const Name *name,
                         const Sort *expected) {
    return !name->family ||
           (name->is_object && expected &&
            (term->arity > 0 ||
             sort_has(expected, term_value(resolver->signature->reader.values, term))));
}

// In a narrative, a name that stands where an open sort belongs is an object of it. An event reads
// no constants, so there it may also be the name of one.
static bool is_new_object(const Resolver *resolver, const Term *term, const Name *name,
                          const Sort *expected) {
    return resolver->signature->is_complete && expected && expected->is_open &&
           term_is_word(term) && (!name || (name->family && resolver->wants_objects));
}

// The open sort whose stand-in the term is written as; or NULL. A declared name wins, unless it
// names a constant that cannot take this number. A narrative may use any number, so that it can
// replay a counterexample.
static const Sort *sort_stood_in_for(const Resolver *resolver, const Term *term, const Name *name,
                                     const Sort *expected) {
    const Signature *signature = resolver->signature;
    const Sort *sort = term->arity == 1 ? signature_sort(signature, term->name) : NULL;
    if (!sort || !(sort->stand_ins || (sort->open_part == sort && signature->is_complete)))
        return NULL;
    if (!name)
        return sort;
    if (!name->family || term->arguments[0]->kind != TERM_NUMBER)
        return NULL;
    // An event reads no constants.
    bool is_in_event = resolver->wants_objects && expected && expected->is_open;
    Value number = value_of_integer(term->arguments[0]->number);
    return is_in_event || !sort_has(name->family->parameters[0], number) ? sort : NULL;
}

static const Expr *resolve_stand_in(Resolver *resolver, const Term *term, const Sort *sort,
                                    bool names_only) {
    Values *values = resolver->signature->reader.values;
    if (term->arguments[0]->kind != TERM_NUMBER) {
        Name name = {
            .text = values_name(values, sort->name), .span = sort->span, .is_object = true};
        return resolve_object(resolver, term, &name, names_only);
    }
    if (sort_has(sort, term_value(values, term)))
        return expr_value(resolver->pool, term_value(values, term), term->span);
    return resolver_fail(resolver, term->span,
                         "there is no such stand-in, as '%s' has %u; ':- open %s :: N.' gives it N",
                         sort->name, sort->stand_ins, sort->name);
}

static const Expr *resolve_any(Resolver *resolver, const Term *term, const Sort *expected,
                               bool names_only) {
    if (term->kind == TERM_NUMBER)
        return expr_value(resolver->pool, value_of_integer(term->number), term->span);
    if (term->kind == TERM_PLACEHOLDER)
        return resolver_fail(resolver, term->span,
                             "this placeholder does not occur in its macro's pattern");
    if (resolver->allows_wild_cards && term_is(term, "_", 0))
        return expr_wild_card(resolver->pool, term->span);
    const Variable *variable = resolver_variable(resolver, term);
    if (variable) {
        const Expr *use = expr_variable(resolver->pool, variable, term->span);
        return variable->sort->families && !names_only
                   ? read_constant(resolver, (Expr){.kind = EXPR_INDIRECT, .span = term->span},
                                   &use, 1)
                   : use;
    }
    const Name *name = signature_lookup(resolver->signature, term);
    if (is_new_object(resolver, term, name, expected))
        return expr_value(resolver->pool, term_value(resolver->signature->reader.values, term),
                          term->span);
    const Sort *open = sort_stood_in_for(resolver, term, name, expected);
    if (open)
        return resolve_stand_in(resolver, term, open, names_only);
    if (!name)
        return resolve_built_in(resolver, term, expected, names_only);
    if (name->has_error || (!name->family && !name->is_object))
        return resolver_error_expr(resolver, term->span);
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
    const Expr *any = expr_wild_card(resolver->pool, span);
    const Expr *arguments[MOST_ARGUMENTS];
    FOR_INDEX (i, family->arity)
        arguments[i] = any;
    return expr_new(resolver->pool, (Expr){.kind = EXPR_OBJECT, .name = family->name, .span = span},
                    arguments, family->arity);
}

const Expr *resolve_pattern(Resolver *resolver, const Term *term) {
    const Name *name = signature_lookup(resolver->signature, term);
    const Family *family = term_is_word(term) && !(name && (name->family || name->variables))
                               ? signature_family(resolver->signature, term->name, 0)
                               : NULL;
    if (family)
        return any_instance(resolver, family, term->span);
    if (!name && !term_is(term, "_", 0) && term_is_application(term))
        return resolver_undeclared(resolver, term, resolver->wanted, NULL);
    bool names_constants =
        name && (name->family || name->has_error ||
                 (name->variables && resolver_variable(resolver, term)->sort->families));
    if (!names_constants && !term_is(term, "_", 0))
        return resolver_fail(resolver, term->span,
                             "expected a constant, with variables or '_' as arguments");
    resolver->allows_wild_cards = true;
    const Expr *pattern = resolve_name(resolver, term);
    resolver->allows_wild_cards = false;
    return pattern;
}
