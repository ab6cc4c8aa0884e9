// Resolves formulas.
#include "front/resolve/norm.h"

const Expr *resolve_stamped(Resolver *resolver, const Term *term, bool as_formula) {
    g_assert(term_is(term, ":", 2));
    const Term *step = term->arguments[0];
    if (!resolver->allows_stamps) {
        g_autofree char *typed = span_quote(term->span);
        return resolver_fail(
            resolver, step->span, "%s",
            strstr(typed, ":-")
                ? "this is a Prolog rule; expected 'caused F if G', or the rule in a .kb file"
                : "only a query or a bounded property has steps; expected a formula without one");
    }
    if (!step->bracketed && (term_is_chain(step, ",") || term_is_chain(step, "&") ||
                             term_is_chain(step, "++") || term_is(step, "->>", 2)))
        return resolver_fail(resolver, term->span,
                             "expected ';' between conditions on different steps, or brackets as "
                             "in '(0: p) & (1: q)'");
    const Expr *outer = resolver->stamp;
    resolver->stamp = expr_value(resolver->pool, value_of_integer(0), step->span);
    const Expr *stamp = resolve_term(resolver, step, NULL);
    resolver_forbid(resolver, stamp, READS_CONSTANT, "a step is a number, a variable or maxstep");
    if (stamp->kind == EXPR_VALUE &&
        (!value_is_integer(stamp->value) || value_integer(stamp->value) < 0))
        resolver_fail(resolver, step->span, "expected a step, from 0 up");
    resolver->stamp = stamp;
    const Expr *inner = as_formula ? resolve_formula(resolver, term->arguments[1])
                                   : resolve_term(resolver, term->arguments[1], NULL);
    resolver->stamp = outer;
    return inner;
}

static const Expr *compare(Resolver *resolver, const Comparison *comparison, const Expr *left,
                           const Expr *right, Span span) {
    const Expr *sides[] = {resolver_nest(resolver, left), resolver_nest(resolver, right)};
    const Expr *test =
        expr_new(resolver->pool,
                 (Expr){.kind = EXPR_COMPARISON, .comparison = comparison, .span = span}, sides, 2);
    return comparison->negated ? expr_not(resolver->pool, test, span) : test;
}

static const Sort *domain_of(const Expr *term) {
    return term->kind == EXPR_CONSTANT ? term->family->domain : NULL;
}

static bool is_variable_over_constants(const Resolver *resolver, const Term *term) {
    const VariableDeclaration *variable = term_variable(resolver->signature, term);
    return variable && variable->sort->families;
}

static bool is_only_a_constant(const Resolver *resolver, const Term *term) {
    const Name *name = signature_lookup(resolver->signature, term);
    return name && name->family && !name->is_object;
}

// CCalc calls a Boolean attribute false whenever it is not true, and Cplus2ASP not where it is
// `none`.
static const Expr *exact_atom(Resolver *resolver, const Expr *constant, const Expr *value,
                              Span span) {
    Pool *pool = resolver->pool;
    const Expr *atom = expr_atom(pool, constant, value, span);
    if (!language_at(span)->follows_cplus2asp || resolver->nesting == NESTING_HEAD ||
        constant->kind != EXPR_CONSTANT || constant->family->kind != KIND_ATTRIBUTE ||
        !sort_has(constant->family->domain, VALUE_FALSE) ||
        (value->kind == EXPR_VALUE && value->value != VALUE_FALSE))
        return atom;
    const Expr *wants_false = expr_equation(pool, value, expr_value(pool, VALUE_FALSE, span), span);
    Expr *tested = POOL_COPY(pool, constant);
    tested->dependence = DEPENDS_ON_TRUTH;
    const Expr *is_none = expr_atom(pool, tested, expr_value(pool, VALUE_NONE, span), span);
    return expr_and(pool, atom, expr_not(pool, expr_and(pool, wants_false, is_none), span));
}

// An equation with a constant on one side becomes an atom `c=v`; anything else a comparison.
static const Expr *resolve_comparison(Resolver *resolver, const Comparison *comparison,
                                      const Term *left_term, const Term *right_term, Span span) {
    bool about_names = is_variable_over_constants(resolver, left_term) ||
                       is_variable_over_constants(resolver, right_term);
    bool takes_names = comparison->takes_names && !language_at(span)->follows_cplus2asp;
    if (takes_names && !about_names &&
        is_only_a_constant(resolver, left_term) != is_only_a_constant(resolver, right_term))
        report_warning(resolver->signature->reader.diagnostics, WARNING_NAME_COMPARISON, span,
                       "'%s' compares a constant's name, not its value; write '=', '\\=', '<' or "
                       "'=<' for the value",
                       comparison->name);
    if (takes_names || (about_names && resolver->nesting == NESTING_WHERE)) {
        const Expr *left = resolve_name(resolver, left_term);
        return compare(resolver, comparison, left, resolve_name(resolver, right_term), span);
    }
    const Name *right_name = signature_lookup(resolver->signature, right_term);
    const Sort *right_domain = right_name && right_name->family ? right_name->family->domain : NULL;
    const Expr *left = resolve_term(resolver, left_term,
                                    right_domain && right_domain->is_open ? right_domain : NULL);
    const Expr *right = resolve_term(
        resolver, right_term, left->kind == EXPR_VARIABLE ? left->variable->sort : domain_of(left));
    bool left_is_subject =
        expr_is_constant(left) && (!expr_is_constant(right) || resolver->nesting == NESTING_HEAD);
    bool right_is_subject = expr_is_constant(right) && !expr_is_constant(left);
    if (comparison->relation != RELATION_EQUAL || (!left_is_subject && !right_is_subject))
        return compare(resolver, comparison, left, right, span);
    const Expr *constant = left_is_subject ? left : right;
    const Expr *value = left_is_subject ? right : left;
    if (constant->kind == EXPR_CONSTANT)
        resolver_check_sort(resolver, value, constant->family->domain, constant->family);
    const Expr *atom = exact_atom(resolver, constant, value, span);
    return comparison->negated ? expr_not(resolver->pool, atom, span) : atom;
}

// `-c=v` is `-(c=v)`, though the minus binds tighter.
static bool negates_equation(const Resolver *resolver, const Term *term) {
    if (!term_is(term, "=", 2) || !term_is(term->arguments[0], "-", 1) ||
        term->arguments[0]->bracketed)
        return false;
    const Term *operand = term->arguments[0]->arguments[0];
    const Name *name = signature_lookup(resolver->signature, operand);
    if (operand->bracketed || !name || !name->family)
        return !operand->bracketed && is_variable_over_constants(resolver, operand);
    const Sort *domain = name->family->domain;
    if (sort_size(domain) > 0 && value_is_integer(sort_member(domain, 0)))
        report_warning(resolver->signature->reader.diagnostics, WARNING_MINUS_EQUATION, term->span,
                       "this minus negates the equation, where CCalc would negate the number; "
                       "write '\\=', or '0-%s' for arithmetic",
                       operand->name);
    return true;
}

static const Expr *resolve_chain(Resolver *resolver, const Term *term, bool all) {
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    FOR_INDEX (i, term->arity)
        list_add(operands, resolve_formula(resolver, term->arguments[i]));
    return all ? expr_all(resolver->pool, operands, term->span)
               : expr_any(resolver->pool, operands, term->span);
}

static const struct {
    const char *name;
    uint32_t arity;
    Temporal temporal;
} temporal_operators[] = {
    {"AX", 1, TEMPORAL_AX},          {"EX", 1, TEMPORAL_EX},       {"AF", 1, TEMPORAL_AF},
    {"EF", 1, TEMPORAL_EF},          {"AG", 1, TEMPORAL_AG},       {"EG", 1, TEMPORAL_EG},
    {"AU", 2, TEMPORAL_AU},          {"EU", 2, TEMPORAL_EU},       {"diam", 2, TEMPORAL_DIAM},
    {"box", 2, TEMPORAL_BOX},        {"X", 1, TEMPORAL_NEXT},      {"F", 1, TEMPORAL_FINALLY},
    {"G", 1, TEMPORAL_GLOBALLY},     {"U", 2, TEMPORAL_UNTIL},     {"R", 2, TEMPORAL_RELEASE},
    {"W", 2, TEMPORAL_WEAK_UNTIL},   {"Y", 1, TEMPORAL_YESTERDAY}, {"O", 1, TEMPORAL_ONCE},
    {"H", 1, TEMPORAL_HISTORICALLY}, {"S", 2, TEMPORAL_SINCE}};

static const Expr *misplaced_operator(Resolver *resolver, const Term *term, Logic own) {
    if (resolver->logic == LOGIC_NONE)
        return resolver_fail(
            resolver, term->span, "'%s' is a temporal operator; expected it in %s", term->name,
            own == LOGIC_CTL ? "a 'ctl ::' property, about states" : "an 'ltl ::' property");
    return resolver_fail(
        resolver, term->span, "'%s' is an operator of %s", term->name,
        own == LOGIC_CTL
            ? "CTL; expected X, F, G, U, R, W, Y, O, H or S here, or 'ctl ::' for the property"
            : "LTL; expected one with A or E, such as AG or EF, or 'ltl ::' for the property");
}

static const Expr *resolve_temporal(Resolver *resolver, const Term *term) {
    FOR_INDEX (i, G_N_ELEMENTS(temporal_operators)) {
        Temporal temporal = temporal_operators[i].temporal;
        uint32_t arity = temporal_operators[i].arity;
        Logic own = temporal_is_linear(temporal) ? LOGIC_LTL : LOGIC_CTL;
        if (term->arity == 0 || !g_str_equal(term->name, temporal_operators[i].name))
            continue;
        if (term->arity != arity)
            return resolver->logic != own
                       ? NULL
                       : resolver_fail(resolver, term->span, "'%s' takes %s", term->name,
                                       arity == 1 ? "one formula; expected '&' for \"and\""
                                                  : "two formulas, with a comma between them");
        if (resolver->logic != own)
            return misplaced_operator(resolver, term, own);
        resolver->logic = temporal_is_modality(temporal) ? LOGIC_NONE : own;
        const Expr *first = resolve_formula(resolver, term->arguments[0]);
        resolver->logic = own;
        return expr_temporal(resolver->pool, temporal, first,
                             arity == 2 ? resolve_formula(resolver, term->arguments[1]) : NULL,
                             term->span);
    }
    return NULL;
}

// The Prolog and CCalc library predicates that have a plain meaning. NULL for any other term.
static const Expr *resolve_predicate(Resolver *resolver, const Term *term) {
    const Comparison *equal = comparison_named("=");
    if (term_is(term, "member", 2) && g_str_equal(term->arguments[1]->name, TERM_LIST)) {
        g_autoptr(GPtrArray) choices = g_ptr_array_new();
        const Term *list = term->arguments[1];
        FOR_INDEX (i, list->arity)
            list_add(choices, resolve_comparison(resolver, equal, term->arguments[0],
                                                 list->arguments[i], term->span));
        return expr_any(resolver->pool, choices, term->span);
    }
    if (resolver->signature->additive_bound >= 0 &&
        (term_is(term, "sum", 3) || term_is(term, "diff", 3) || term_is(term, "prod", 3))) {
        const Term *result =
            term_new(resolver->pool, pool_printf(resolver->pool, "%s2", term->name), term->span, 2,
                     term->arguments + 1);
        return resolve_comparison(resolver, equal, term->arguments[0], result, term->span);
    }
    const Expr *temporal = resolve_temporal(resolver, term);
    if (temporal || resolver->nesting != NESTING_WHERE || term->arity == 0)
        return temporal;
    return resolver_fail(
        resolver, term->span,
        "the Prolog goal '%s' is not supported; expected a comparison or member(X,[...])",
        term->name);
}

static const Expr *resolve_boolean(Resolver *resolver, const Term *term) {
    Pool *pool = resolver->pool;
    bool declared = signature_lookup(resolver->signature, term) != NULL;
    if (!declared && term_is_application(term) && !resolver_variable(resolver, term)) {
        const Expr *predicate = resolve_predicate(resolver, term);
        predicate = predicate ? predicate : resolve_conduct(resolver, term);
        if (predicate)
            return predicate;
        report_undeclared(resolver->signature, term, resolver->wanted, NULL);
        resolver->failed = true;
        return expr_truth(pool, true, term->span);
    }
    if (resolver->logic != LOGIC_NONE && term_is(term, "-", 2))
        return resolver_fail(
            resolver, term->span,
            "expected a formula here; a temporal operator takes brackets, as in %s(-p)",
            resolver->logic == LOGIC_CTL ? "AG" : "G");
    if (!term_is_application(term))
        return resolver_fail(resolver, term->span, "expected a formula here");
    const Expr *subject = resolve_term(resolver, term, NULL);
    const Expr *truth = expr_value(pool, VALUE_TRUE, term->span);
    if (subject->kind == EXPR_ANY)
        return subject;
    if (subject->kind == EXPR_VARIABLE &&
        (resolver->implicit_variables || sort_has(subject->variable->sort, VALUE_TRUE)))
        return compare(resolver, comparison_named("="), subject, truth, term->span);
    if (!expr_is_constant(subject))
        return resolver_fail(resolver, term->span,
                             "'%s' is not a constant; expected a formula here", term->name);
    if (subject->kind == EXPR_CONSTANT && !sort_has(subject->family->domain, VALUE_TRUE)) {
        resolver_fail(resolver, term->span,
                      "'%s' is not Boolean; expected a value for it, as in '%s=...'", term->name,
                      term->name);
        report_declaration(resolver->signature->reader.diagnostics, subject->family->span,
                           term->name);
    }
    return expr_atom(pool, subject, truth, term->span);
}

static const Expr *resolve_connective(Resolver *resolver, const Term *term) {
    g_assert(term_is(term, "->>", 2) || term_is(term, "<->", 2));
    Pool *pool = resolver->pool;
    const Expr *sides[2];
    Dependence outer = resolver_enter_nonmonotone(resolver, term->span);
    sides[0] = resolve_formula(resolver, term->arguments[0]);
    resolver->dependence = term_is(term, "<->", 2) ? resolver->dependence : outer;
    sides[1] = resolve_formula(resolver, term->arguments[1]);
    resolver->dependence = outer;
    if (term_is(term, "<->", 2))
        return expr_new(pool, (Expr){.kind = EXPR_IFF, .span = term->span}, sides, 2);
    return expr_not(pool, expr_and(pool, sides[0], expr_not(pool, sides[1], sides[1]->span)),
                    term->span);
}

static const Expr *resolve_negation(Resolver *resolver, const Term *term) {
    Dependence outer = resolver->dependence;
    resolver->dependence = DEPENDS_ON_TRUTH;
    const Expr *operand = resolve_formula(resolver, term->arguments[0]);
    resolver->dependence = outer;
    Expr *constant = operand->kind == EXPR_ATOM ? (Expr *)operand->arguments[0] : NULL;
    if (outer == DEPENDS_POSITIVELY && !language_at(term->span)->has_stable_models && constant &&
        domain_of(constant) == resolver->signature->boolean)
        constant->dependence = DEPENDS_ON_FALSITY;
    return expr_not(resolver->pool, operand, term->span);
}

// `c\=v` is a negation.
static const Expr *resolve_test(Resolver *resolver, const Comparison *comparison, const Term *left,
                                const Term *right, Span span) {
    Dependence outer = resolver->dependence;
    resolver->dependence = comparison->negated ? DEPENDS_ON_TRUTH : outer;
    const Expr *test = resolve_comparison(resolver, comparison, left, right, span);
    resolver->dependence = outer;
    return test;
}

// `~c` is the atom `c=false`.
static const Expr *resolve_falsity(Resolver *resolver, const Term *term) {
    const Expr *constant = term_is_application(term->arguments[0])
                               ? resolve_term(resolver, term->arguments[0], NULL)
                               : NULL;
    if (constant && constant->kind == EXPR_ANY)
        return constant;
    if (!constant || !expr_is_constant(constant) ||
        (domain_of(constant) && !sort_has(domain_of(constant), VALUE_FALSE)))
        return resolver_fail(resolver, term->span,
                             "'~' applies to a Boolean constant; expected 'not' before a formula");
    return exact_atom(resolver, constant, expr_value(resolver->pool, VALUE_FALSE, term->span),
                      term->span);
}

const Expr *resolve_formula(Resolver *resolver, const Term *term) {
    Pool *pool = resolver->pool;
    if (term_is_chain(term, ",") || term_is_chain(term, "&"))
        return resolve_chain(resolver, term, true);
    if (term_is_chain(term, "++") ||
        (term_is_chain(term, ";") && resolver->nesting == NESTING_WHERE))
        return resolve_chain(resolver, term, false);
    if (term_is(term, "-", 1) || term_is(term, "not", 1))
        return resolve_negation(resolver, term);
    if (term_is(term, "~", 1))
        return resolve_falsity(resolver, term);
    if (term_is(term, TERM_BRACES, BRACES_PARTS))
        return resolve_braces(resolver, term);
    if (term_is(term, "->>", 2) || term_is(term, "<->", 2))
        return resolve_connective(resolver, term);
    if (term_is(term, "true", 0) || term_is(term, "false", 0))
        return expr_truth(pool, term_is(term, "true", 0), term->span);
    if (term_is(term, ":", 2))
        return resolve_stamped(resolver, term, true);
    bool for_all = term_is(term, TERM_FOR_ALL, 2);
    if (for_all || term_is(term, TERM_FOR_SOME, 2)) {
        const Expr *some = resolve_quantifier(resolver, (Quantifier){.kind = EXPR_EXISTS,
                                                                     .binders = term->arguments,
                                                                     .binder_count = 1,
                                                                     .body = term->arguments[1],
                                                                     .negated = for_all,
                                                                     .span = term->span});
        return for_all ? expr_not(pool, some, term->span) : some;
    }
    if (negates_equation(resolver, term))
        return resolve_test(resolver, comparison_named("\\="), term->arguments[0]->arguments[0],
                            term->arguments[1], term->span);
    const Comparison *comparison = term->arity == 2 ? comparison_named(term->name) : NULL;
    if (comparison)
        return resolve_test(resolver, comparison, term->arguments[0], term->arguments[1],
                            term->span);
    // A macro of a file that has been reported as in the wrong language.
    if (term_is(term, "->", 2) && language_at(term->span)->follows_cplus2asp &&
        term->span.source->language_use->is_reported)
        return resolver_error_expr(resolver, term->span);
    if (term_is(term, "->", 2) || term_is(term, "=>", 2))
        return resolver_fail(resolver, term->span, "expected '->>' for \"implies\"");
    if (term_is(term, "<=", 2))
        return resolver_fail(resolver, term->span, "expected '=<' for \"at most\"");
    if (term_is(term, "where", 2))
        return resolver_fail(
            resolver, term->span,
            "'where' belongs at the end of a law; expected 'condition ->> formula' here");
    return resolve_boolean(resolver, term);
}
