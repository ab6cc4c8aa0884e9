// Reduces each abbreviation to the basic law `caused F if G after H`, as in appendix B of
// "Nonmonotonic causal theories" (see law.h). The function for each form gives its definition.
#include "front/statements/law.h"

#include "front/statements/law_builder.h"

static void make_default(LawBuilder *builder) {
    builder->is_default = true;
}

static void caused(LawBuilder *builder, const Term *head) {
    builder_read_head(builder, head);
    builder_add_if_and_after(builder);
}

// `default F if G after H` is `caused F if F & G after H`.
static void by_default(LawBuilder *builder, const Term *head) {
    caused(builder, head);
    make_default(builder);
}

static void possibly(LawBuilder *builder, const Term *law) {
    by_default(builder, term_is(law, "caused", 1) ? law->arguments[0] : law);
}

// The laws with the head `false`:
//   constraint F after H    caused false if -F after H
//   never F after H         caused false if F after H
//   always F after H        caused false after -F & H
//   nonexecutable F if G    caused false after F & G
static void forbid(LawBuilder *builder, const Term *term, bool negated, bool about_event) {
    Pool *pool = builder->resolver.pool;
    builder_set_head(builder, expr_truth(pool, false, term->span));
    if (about_event) {
        (negated ? builder_add_optional_after : builder_refuse_after)(builder);
        builder_set_timing(builder, true);
        builder_add_part(builder, builder->parts.condition, EARLIER);
    } else {
        builder_add_if_and_after(builder);
    }
    const Expr *formula =
        builder_read_part(builder, term, about_event ? EARLIER : builder_head_step(builder));
    g_ptr_array_insert(builder->body, 0,
                       (Expr *)(negated ? expr_not(pool, formula, term->span) : formula));
}

static void constraint(LawBuilder *builder, const Term *term) {
    forbid(builder, term, true, false);
}
static void never(LawBuilder *builder, const Term *term) {
    forbid(builder, term, false, false);
}
static void always(LawBuilder *builder, const Term *term) {
    forbid(builder, term, true, true);
}

static void nonexecutable(LawBuilder *builder, const Term *term) {
    builder->resolver.wanted = WANTED_ACTION;
    forbid(builder, term, false, true);
}

static const Sort *values_of(Pool *pool, const Expr *constant) {
    g_assert(expr_is_constant(constant));
    if (constant->kind == EXPR_CONSTANT)
        return constant->family->domain;
    Sort *values = sort_new(pool, "value", constant->span);
    FOR_EACH (const Family, family, constant->arguments[0]->variable->sort->families)
        sort_add_all(values, family->domain);
    return values;
}

// The atom `c=V`, with a new variable V for every value of c.
static const Expr *every_value(LawBuilder *builder, const Term *term, const Variable **value) {
    Resolver *resolver = &builder->resolver;
    resolver->nesting = NESTING_HEAD;
    resolver->stamp = builder_step(builder, EARLIER);
    const Expr *constant = resolve_term(resolver, term, NULL);
    if (!expr_is_constant(constant))
        return constant->kind == EXPR_ANY
                   ? constant
                   : resolver_fail(resolver, term->span, "expected a constant here");
    if (!*value)
        *value = resolver_add_variable(resolver, "_value", values_of(resolver->pool, constant),
                                       term->span);
    return expr_atom(resolver->pool, constant, expr_variable(resolver->pool, *value, term->span),
                     term->span);
}

// `exogenous c if G` is `default c=v if G`, for every value v.
static void exogenous(LawBuilder *builder, const Term *term) {
    const Variable *value = NULL;
    builder_set_head(builder, every_value(builder, term, &value));
    builder_add_if_and_after(builder);
    make_default(builder);
    builder->law.exogenous = true;
}

// `inertial c if G` is `default c=v after c=v & G`, for every value v. For Cplus2ASP, `inertial c
// if G after H` is `default c=v if G after c=v & H`.
static void inertial(LawBuilder *builder, const Term *term) {
    const Variable *value = NULL;
    builder_set_head(builder, every_value(builder, term, &value));
    resolver_forbid(&builder->resolver, builder->law.head, builder->head_reads & READS_ACTION,
                    "only a simple fluent can be inertial");
    builder_set_timing(builder, true);
    list_add(builder->body, every_value(builder, term, &value));
    if (builder->language->follows_cplus2asp)
        builder_add_if(builder);
    else
        builder_add_part(builder, builder->parts.condition, EARLIER);
    builder_add_optional_after(builder);
    make_default(builder);
}

// `rigid c` is `caused false if -(c=v) after c=v`, for every value v. For Cplus2ASP it is `caused
// c=v after c=v`, which also gives a simple fluent a cause.
static void rigid(LawBuilder *builder, const Term *term) {
    const Variable *value = NULL;
    const Expr *later = every_value(builder, term, &value);
    builder_stamp_head(builder, later, builder_step(builder, LATER), READS_ACTION,
                       "only a fluent can be made rigid");
    bool gives_cause = builder->language->follows_cplus2asp && later->reads == READS_SIMPLE_FLUENT;
    builder_set_head(builder,
                     gives_cause ? later : expr_truth(builder->resolver.pool, false, term->span));
    builder_refuse_after(builder);
    builder_set_timing(builder, true);
    list_add(builder->body, every_value(builder, term, &value));
    if (!gives_cause)
        list_add(builder->body, expr_not(builder->resolver.pool, later, term->span));
    builder_add_part(builder, builder->parts.condition, EARLIER);
}

static void unmark(const Expr *formula) {
    ((Expr *)formula)->dependence = DEPENDS_ON_TRUTH;
    FOR_INDEX (i, formula->count)
        unmark(formula->arguments[i]);
}

// `A causes F if G` is `caused F after A & G`, or `caused F if A & G` where F is about actions. `A
// may cause F if G` is the same with `default`.
static void causes(LawBuilder *builder, const Term *core) {
    g_assert(term_is(core, "causes", 2) || term_is(core, "may", 2));
    builder->resolver.dependence = DEPENDS_POSITIVELY;
    builder_add_action(builder, core->arguments[0]);
    builder->resolver.dependence = DEPENDS_ON_TRUTH;
    builder_read_head(builder, core->arguments[1]);
    builder_refuse_after(builder);
    builder_set_timing(builder, true);
    if (builder->law.timing == TIMING_ACTION) {
        builder_add_if(builder);
    } else {
        unmark(builder->body->pdata[0]);
        builder_add_part(builder, builder->parts.condition, EARLIER);
    }
    if (term_is(core, "may", 2))
        make_default(builder);
}

// `A increments c by N if G`, from Lee and Lifschitz, "Describing additive fluents in action
// language C+" (2003).
static void contributes(LawBuilder *builder, const Term *core) {
    g_assert(term_is(core, "by", 2) && builder->body->len == 0);
    Resolver *resolver = &builder->resolver;
    const Term *verb = core->arguments[0];
    Law *law = &builder->law;
    law->form = LAW_CONTRIBUTION;
    law->timing = TIMING_ACTION;
    builder_refuse_after(builder);
    builder_add_action(builder, verb->arguments[0]);
    const Expr *action = builder->body->pdata[0];
    law->head = resolve_term(resolver, verb->arguments[1], NULL);
    law->amount = resolver_nest(resolver, resolve_term(resolver, core->arguments[1], NULL));
    builder_add_part(builder, builder->parts.condition, EARLIER);
    if (resolver->failed)
        return;
    if (action->kind != EXPR_ATOM || action->arguments[1]->kind != EXPR_VALUE ||
        action->arguments[1]->value != VALUE_TRUE || !(action->reads & READS_ACTION))
        resolver_fail(resolver, verb->arguments[0]->span, "expected one Boolean action before '%s'",
                      verb->name);
    else if (law->head->kind != EXPR_CONSTANT || !kind_is_additive(law->head->family->kind))
        resolver_fail(resolver, verb->arguments[1]->span,
                      "expected an additiveFluent or additiveAction after '%s'", verb->name);
    else
        law->action = action->arguments[0];
    if (term_is(verb, "decrements", 2))
        law->amount = expr_new(resolver->pool,
                               (Expr){.kind = EXPR_ARITHMETIC,
                                      .name = "-",
                                      .operation = ARITHMETIC_NEGATE,
                                      .span = law->amount->span},
                               &law->amount, 1);
}

static void noconcurrency(LawBuilder *builder, const Term *core) {
    Resolver *resolver = &builder->resolver;
    bool has_exceptions = g_str_equal(builder->parts.joiner, "except");
    builder->law.form = LAW_NOCONCURRENCY;
    builder->law.timing = TIMING_DYNAMIC;
    builder->law.counts_valued_actions =
        !term_is(core, "noconcurrency", 0) || builder->language->has_strong_noconcurrency;
    builder->law.exceptions = pool_list(resolver->pool);
    builder_refuse_after(builder);
    if (builder->parts.where)
        resolver_fail(resolver, builder->parts.where->span,
                      "'%s' has no instances to choose from; expected no 'where'", core->name);
    if (!has_exceptions) {
        builder_add_part(builder, builder->parts.condition, EARLIER);
        return;
    }
    g_autoptr(GPtrArray) patterns = term_items(builder->parts.condition, ",");
    FOR_EACH (const Term, pattern, patterns) {
        Resolver own = resolver_new(resolver->signature, resolver->pool, NESTING_LOCAL);
        const Name *name = signature_lookup(resolver->signature, pattern);
        own.wanted = WANTED_ACTION;
        list_add(builder->law.exceptions, resolve_pattern(&own, pattern));
        if (name && name->family && !kind_is_action(name->family->kind))
            resolver_fail(&own, pattern->span, "expected an action after 'except'");
        resolver->failed |= own.failed;
    }
}

// A law without `caused`. In C+ it can only be a fact about rigid constants or sdFluents.
static void bare(LawBuilder *builder, const Term *term) {
    Resolver *resolver = &builder->resolver;
    Diagnostics *diagnostics = resolver->signature->reader.diagnostics;
    bool has_body = builder->parts.condition || builder->parts.after;
    if (has_body && !language_require(diagnostics, FEATURE_BARE_LAW, builder->law.span)) {
        resolver->failed = true;
        return;
    }
    caused(builder, term);
    if (builder->head_reads & (READS_SIMPLE_FLUENT | READS_ACTION))
        resolver->failed |= !language_require(diagnostics, FEATURE_BARE_FACT, builder->law.span);
}

// `caused F iff G` is `caused F if G` and `default -F`. This is the second law.
static void negative_default(LawBuilder *builder, const Term *head) {
    builder_read_head(builder, head);
    builder_set_head(builder, expr_not(builder->resolver.pool, builder->law.head, head->span));
    builder->parts.label = NULL;
    builder->law.implied = true;
    builder_set_timing(builder, false);
    make_default(builder);
    if (builder->parts.after)
        resolver_fail(&builder->resolver, builder->parts.after->span,
                      "'iff' defines a constant within one step; expected no 'after'");
}

// Reports the constructs of other languages, and words out of place. Returns whether there was one.
static bool report_unsupported(Diagnostics *diagnostics, const Statement *statement,
                               const LawParts *parts) {
    const Term *core = parts->core;
    const char *message = NULL;
    if (g_str_equal(core->name, "<="))
        message =
            "raw '<=' rules are not supported; expected 'caused F if G', or '=<' for \"at most\"";
    else if (term_is(core, "=>", 2))
        message = "raw '=>' rules are not supported; expected 'caused F if G', '->>' for "
                  "\"implies\" or '>=' for \"at least\"";
    else if (term_is(core, "->", 2))
        message = "expected '->>' for \"implies\"";
    else if (parts->after && term_is(parts->after, "ifcons", 2))
        message = "expected the 'ifcons' part before the 'after' part";
    else if (parts->consistent && term_is(parts->consistent, "if", 2))
        message = "expected the 'if' part before the 'ifcons' part";
    else if (term_is(core, "increments", 2) || term_is(core, "decrements", 2))
        message = "expected 'by' and an amount";
    else if (term_is_chain(core, ";"))
        message = "expected a full stop after each law, and '++' for \"or\"";
    else if (term_is(core, "::", 2))
        message = "expected a directive such as ':- constants' before this declaration";
    else if (g_str_equal(parts->joiner, "iff") && !term_is(core, "caused", 1))
        message = "expected 'caused F iff G'";
    else if (g_str_equal(parts->joiner, "except") && !g_str_has_suffix(core->name, "noconcurrency"))
        message = "expected 'noconcurrency' before 'except'";
    else if (parts->after && term_is(parts->after, "if", 2))
        message = "expected the 'if' part before the 'after' part";
    else if (parts->where && (term_is(parts->where, "unless", 2) ||
                              term_is(parts->where, "after", 2) || term_is(parts->where, "if", 2)))
        message = "expected the 'where' part last";
    if (message)
        report_error(diagnostics, statement->span, "%s", message);
    return message != NULL;
}

static void read_statement(Signature *signature, const Statement *statement, GPtrArray *laws) {
    static const struct {
        const char *word;
        FormReader *form;
        bool takes_list;
    } prefixes[] = {
        {"caused", caused, false},      {"default", by_default, true},
        {"possibly", possibly, false},  {"constraint", constraint, true},
        {"never", never, false},        {"impossible", never, false},
        {"always", always, true},       {"nonexecutable", nonexecutable, false},
        {"exogenous", exogenous, true}, {"inertial", inertial, true},
        {"rigid", rigid, true},
    };
    LawParts parts = law_parts(statement->term);
    const Term *core = parts.core;
    if (report_unsupported(signature->reader.diagnostics, statement, &parts))
        return;
    FOR_INDEX (i, G_N_ELEMENTS(prefixes)) {
        if (!term_is(core, prefixes[i].word, 1) ||
            (prefixes[i].form == never && signature_find(signature, core->name, 1)))
            continue;
        const Term *operand = core->arguments[0];
        g_autoptr(GPtrArray) items = term_items(operand, prefixes[i].takes_list ? "," : "");
        FOR_EACH (const Term, item, items)
            build_law(signature, statement, laws, prefixes[i].form, item);
        if (g_str_equal(parts.joiner, "iff"))
            build_law(signature, statement, laws, negative_default, operand);
        return;
    }
    FormReader *form = bare;
    if (term_is(core, "causes", 2) || term_is(core, "may", 2))
        form = causes;
    else if (term_is(core, "by", 2) && (term_is(core->arguments[0], "increments", 2) ||
                                        term_is(core->arguments[0], "decrements", 2)))
        form = contributes;
    else if (term_is(core, "noconcurrency", 0) || term_is(core, "strong_noconcurrency", 0))
        form = noconcurrency;
    build_law(signature, statement, laws, form, core);
}

void read_laws(Signature *signature, const Loader *loader, GPtrArray *laws) {
    FOR_EACH (const Family, family, signature->families) {
        Timing timing = kind_is_action(family->kind) ? TIMING_ACTION : TIMING_STATIC;
        laws_add(laws, signature->reader.pool,
                 (Law){.form = LAW_DECLARED,
                       .timing = kind_is_simple(family->kind) ? TIMING_DYNAMIC : timing,
                       .span = family->span,
                       .family = family,
                       .implied = true});
    }
    FOR_EACH (const Statement, statement, loader->statements[STATEMENT_LAW]) {
        if (!diagnostics_at_cap(signature->reader.diagnostics))
            read_statement(signature, statement, laws);
    }
    laws_check_rigid_causes(signature, laws);
    laws_find_recursion(signature, laws);
}
