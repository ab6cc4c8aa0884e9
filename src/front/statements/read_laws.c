// Reduces each abbreviation to the basic law `caused F if G after H`, as in appendix B of
// "Nonmonotonic causal theories" (see law.h). The function for each form gives its definition. A
// law of BC or BC+ has the same parts; the constants of G are marked as having to be derived, and
// those of `ifcons K` are not.
#include "front/statements/law.h"

#include "front/statements/law_parts.h"

typedef struct {
    Resolver resolver;
    LawParts parts;
    Law law;
    GPtrArray *body;
    GPtrArray *laws;
    unsigned head_reads;
    const Language *language;
    bool reads_bounds; // of a head in braces, for the constraint that they hold
    bool is_default;
    bool has_bounds;
} LawBuilder;

enum { EARLIER, LATER };

// Sets the step of each constant that the head causes, and reports those of a `forbidden` kind.
// Returns their kinds as READS_ flags. Constants nested in arguments or values are not touched.
static unsigned stamp_head(LawBuilder *builder, const Expr *head, const Expr *stamp,
                           unsigned forbidden, const char *reason) {
    if (head->kind == EXPR_ATOM) {
        Expr *constant = (Expr *)head->arguments[0];
        unsigned reads =
            constant->kind == EXPR_CONSTANT ? kind_reads(constant->family->kind) : constant->reads;
        constant->stamp = stamp;
        if (reads & forbidden)
            resolver_forbid(&builder->resolver, constant, reads & forbidden, reason);
        return reads;
    }
    if (head->kind == EXPR_COMPARISON && (head->reads & READS_CONSTANT) && !builder->reads_bounds)
        resolver_fail(
            &builder->resolver, head->span,
            "a comparison cannot be caused; expected an atom such as 'c=v', or use 'constraint'");
    unsigned reads = 0;
    FOR_INDEX (i, head->count)
        reads |= stamp_head(builder, head->arguments[i], stamp, forbidden, reason);
    return reads;
}

static const Expr *step(LawBuilder *builder, int64_t number) {
    return expr_value(builder->resolver.pool, value_of_integer(number), NO_SPAN);
}

static void set_head(LawBuilder *builder, const Expr *head) {
    builder->law.head = head;
    builder->head_reads = stamp_head(builder, head, step(builder, EARLIER), 0, NULL);
}

static bool is_literal(const Expr *formula) {
    return (formula->kind == EXPR_NOT ? formula->arguments[0] : formula)->kind == EXPR_ATOM;
}

// `{X | A}` is `default A`, for each X. The rest of the law does not see these variables.
static const Expr *read_choice(LawBuilder *builder, const Term *braces) {
    Resolver *resolver = &builder->resolver;
    const Term *binders = braces_part(braces, BRACES_BINDERS);
    g_autoptr(GPtrArray) names = binders ? term_items(binders, ",") : g_ptr_array_new();
    FOR_EACH (const Term, name, names) {
        const VariableDeclaration *declared = term_variable(resolver->signature, name);
        if (declared)
            list_add(resolver->bound,
                     resolver_add_variable(resolver, declared->name, declared->sort, name->span));
        else
            resolver_undeclared(resolver, name, WANTED_VARIABLE, NULL);
    }
    const Expr *atom = resolve_formula(resolver, braces_part(braces, BRACES_BODY));
    FOR_EACH (Variable, variable, resolver->bound)
        variable->name = pool_printf(resolver->pool, "_%s", variable->name);
    g_ptr_array_set_size(resolver->bound, 0);
    if (!is_literal(atom) && !resolver->failed)
        resolver_fail(resolver, atom->span,
                      "expected one atom, such as 'c=v', in the braces of a head");
    builder->is_default = true;
    builder->has_bounds = braces_part(braces, BRACES_LOWER) || braces_part(braces, BRACES_UPPER);
    return atom;
}

static void read_head(LawBuilder *builder, const Term *term) {
    Resolver *resolver = &builder->resolver;
    bool is_choice = term_is(term, TERM_BRACES, BRACES_PARTS) && !builder->reads_bounds;
    resolver->nesting = NESTING_HEAD;
    resolver->stamp = step(builder, EARLIER);
    resolver->allows_head_braces = builder->reads_bounds;
    set_head(builder, is_choice ? read_choice(builder, term) : resolve_formula(resolver, term));
    // A narrative decides the actions that are left to choice.
    builder->law.exogenous = is_choice && (builder->head_reads & READS_ACTION);
}

// Marks the constants that a head reads, as `c=d` reads d. They are conditions of the law.
static void mark_nested(const Expr *head, bool is_nested) {
    if (is_nested && expr_is_constant(head))
        ((Expr *)head)->dependence = DEPENDS_POSITIVELY;
    FOR_INDEX (i, head->count)
        mark_nested(head->arguments[i],
                    is_nested || expr_is_constant(head) || (head->kind == EXPR_ATOM && i == 1));
}

// Classifies the law by its head, and checks the head against the definition of that class.
static void set_timing(LawBuilder *builder, bool has_earlier_state) {
    g_assert(builder->law.head);
    Resolver *resolver = &builder->resolver;
    const Expr *head = builder->law.head;
    if (builder->head_reads & READS_ACTION) {
        builder->law.timing = TIMING_ACTION;
        stamp_head(builder, head, step(builder, EARLIER), READS_FLUENT | READS_RIGID,
                   "this head is about actions; expected a law of its own for it");
        if (builder->parts.after)
            resolver_fail(
                resolver, builder->parts.after->span,
                "an action is caused within its own step; expected 'if' in place of 'after'");
    } else if (has_earlier_state) {
        builder->law.timing = TIMING_DYNAMIC;
        stamp_head(builder, head, step(builder, LATER), READS_SD_FLUENT | READS_RIGID,
                   "a dynamic law can only cause simple fluents; declare it inertialFluent or "
                   "simpleFluent, or define it by a static law");
    } else {
        builder->law.timing = TIMING_STATIC;
    }
    if (builder->law.timing != TIMING_DYNAMIC)
        mark_nested(head, false);
}

static const Expr *read_part(LawBuilder *builder, const Term *term, int64_t when) {
    g_assert(when == EARLIER || when == LATER);
    builder->resolver.nesting = NESTING_HOISTED;
    builder->resolver.stamp = step(builder, when);
    const Expr *formula = resolve_formula(&builder->resolver, term);
    if (when == LATER)
        resolver_forbid(
            &builder->resolver, formula, READS_ACTION,
            "this part of a dynamic law is about the later state; expected it after 'after'");
    return formula;
}

static void add_part(LawBuilder *builder, const Term *term, int64_t when) {
    if (term)
        list_add(builder->body, read_part(builder, term, when));
}

static int64_t head_step(const LawBuilder *builder) {
    return builder->law.timing == TIMING_DYNAMIC ? LATER : EARLIER;
}

static void add_if(LawBuilder *builder) {
    builder->resolver.dependence = DEPENDS_POSITIVELY;
    add_part(builder, builder->parts.condition, head_step(builder));
    builder->resolver.dependence = DEPENDS_ON_TRUTH;
    add_part(builder, builder->parts.consistent, head_step(builder));
    builder->parts.consistent = NULL;
}

static void add_if_and_after(LawBuilder *builder) {
    set_timing(builder, builder->parts.after != NULL);
    add_if(builder);
    add_part(builder, builder->parts.after, EARLIER);
}

static void refuse_after(LawBuilder *builder) {
    if (builder->parts.after)
        resolver_fail(&builder->resolver, builder->parts.after->span,
                      "this form of law has no 'after' part; expected its conditions after 'if'");
}

// For the forms to which only Cplus2ASP gives an `after` part.
static void add_optional_after(LawBuilder *builder) {
    if (builder->parts.after)
        builder->resolver.failed |=
            !language_require(builder->resolver.signature->reader.diagnostics, FEATURE_AFTER,
                              builder->parts.after->span);
    add_part(builder, builder->parts.after, EARLIER);
}

static void add_action(LawBuilder *builder, const Term *term) {
    builder->resolver.wanted = WANTED_ACTION;
    const Expr *action = read_part(builder, term, EARLIER);
    builder->resolver.wanted = WANTED_FORMULA;
    resolver_forbid(&builder->resolver, action, READS_FLUENT,
                    "only actions may stand before the verb; expected it after 'if'");
    list_add(builder->body, action);
}

static void make_default(LawBuilder *builder) {
    builder->is_default = true;
}

static void caused(LawBuilder *builder, const Term *head) {
    read_head(builder, head);
    add_if_and_after(builder);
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
    set_head(builder, expr_truth(pool, false, term->span));
    if (about_event) {
        (negated ? add_optional_after : refuse_after)(builder);
        set_timing(builder, true);
        add_part(builder, builder->parts.condition, EARLIER);
    } else {
        add_if_and_after(builder);
    }
    const Expr *formula = read_part(builder, term, about_event ? EARLIER : head_step(builder));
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
    resolver->stamp = step(builder, EARLIER);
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
    set_head(builder, every_value(builder, term, &value));
    add_if_and_after(builder);
    make_default(builder);
    builder->law.exogenous = true;
}

// `inertial c if G` is `default c=v after c=v & G`, for every value v. For Cplus2ASP, `inertial c
// if G after H` is `default c=v if G after c=v & H`.
static void inertial(LawBuilder *builder, const Term *term) {
    const Variable *value = NULL;
    set_head(builder, every_value(builder, term, &value));
    resolver_forbid(&builder->resolver, builder->law.head, builder->head_reads & READS_ACTION,
                    "only a simple fluent can be inertial");
    set_timing(builder, true);
    list_add(builder->body, every_value(builder, term, &value));
    if (builder->language->follows_cplus2asp)
        add_if(builder);
    else
        add_part(builder, builder->parts.condition, EARLIER);
    add_optional_after(builder);
    make_default(builder);
}

// `rigid c` is `caused false if -(c=v) after c=v`, for every value v. For Cplus2ASP it is `caused
// c=v after c=v`, which also gives a simple fluent a cause.
static void rigid(LawBuilder *builder, const Term *term) {
    const Variable *value = NULL;
    const Expr *later = every_value(builder, term, &value);
    stamp_head(builder, later, step(builder, LATER), READS_ACTION,
               "only a fluent can be made rigid");
    bool gives_cause = builder->language->follows_cplus2asp && later->reads == READS_SIMPLE_FLUENT;
    set_head(builder, gives_cause ? later : expr_truth(builder->resolver.pool, false, term->span));
    refuse_after(builder);
    set_timing(builder, true);
    list_add(builder->body, every_value(builder, term, &value));
    if (!gives_cause)
        list_add(builder->body, expr_not(builder->resolver.pool, later, term->span));
    add_part(builder, builder->parts.condition, EARLIER);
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
    add_action(builder, core->arguments[0]);
    builder->resolver.dependence = DEPENDS_ON_TRUTH;
    read_head(builder, core->arguments[1]);
    refuse_after(builder);
    set_timing(builder, true);
    if (builder->law.timing == TIMING_ACTION) {
        add_if(builder);
    } else {
        unmark(builder->body->pdata[0]);
        add_part(builder, builder->parts.condition, EARLIER);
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
    refuse_after(builder);
    add_action(builder, verb->arguments[0]);
    const Expr *action = builder->body->pdata[0];
    law->head = resolve_term(resolver, verb->arguments[1], NULL);
    law->amount = resolver_nest(resolver, resolve_term(resolver, core->arguments[1], NULL));
    add_part(builder, builder->parts.condition, EARLIER);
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
    refuse_after(builder);
    if (builder->parts.where)
        resolver_fail(resolver, builder->parts.where->span,
                      "'%s' has no instances to choose from; expected no 'where'", core->name);
    if (!has_exceptions) {
        add_part(builder, builder->parts.condition, EARLIER);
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
    read_head(builder, head);
    set_head(builder, expr_not(builder->resolver.pool, builder->law.head, head->span));
    builder->parts.label = NULL;
    builder->law.implied = true;
    set_timing(builder, false);
    make_default(builder);
    if (builder->parts.after)
        resolver_fail(&builder->resolver, builder->parts.after->span,
                      "'iff' defines a constant within one step; expected no 'after'");
}

// Whether a conjunct that repeats the head makes the law a default. Under stable models, one that
// must be derived does not.
static bool assumes_head(const Law *law, const Expr *conjunct) {
    if (!is_literal(law->head) || !expr_equal(conjunct, law->head))
        return false;
    return !law->is_stable || conjunct->kind != EXPR_ATOM ||
           conjunct->arguments[0]->dependence == DEPENDS_ON_TRUTH;
}

// The law that was read has the bounds of its head as its head. It becomes `caused false if
// -BOUNDS`.
static void make_constraint(LawBuilder *builder) {
    Pool *pool = builder->resolver.pool;
    Law *law = &builder->law;
    list_add(builder->body, expr_not(pool, law->head, law->head->span));
    law->head = expr_truth(pool, false, law->head->span);
    law->timing = law->timing == TIMING_ACTION ? TIMING_DYNAMIC : law->timing;
}

// Adds the parts that every form has: `unless L` conjoins -L to the body, and `where C` conjoins C.
static void finish(LawBuilder *builder) {
    Resolver *resolver = &builder->resolver;
    Law *law = &builder->law;
    if (builder->reads_bounds)
        make_constraint(builder);
    else if (builder->is_default)
        list_add(builder->body, law->head);
    if (builder->parts.consistent && !resolver->failed)
        resolver_fail(resolver, builder->parts.consistent->span,
                      "this form of law has no 'ifcons' part; expected its conditions after 'if'");
    if (builder->parts.label)
        list_add(builder->body,
                 expr_not(resolver->pool, read_part(builder, builder->parts.label, EARLIER),
                          builder->parts.label->span));
    resolver->nesting = NESTING_WHERE;
    if (builder->parts.where)
        g_ptr_array_insert(builder->body, 0,
                           (Expr *)resolve_formula(resolver, builder->parts.where));
    g_autoptr(GPtrArray) conjuncts = expr_conjuncts(
        resolver_add_guards(resolver, expr_all(resolver->pool, builder->body, law->span)));
    bool may_be_default = !resolver->failed && law->form == LAW_CAUSAL;
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    FOR_EACH (const Expr, conjunct, conjuncts) {
        if (may_be_default && assumes_head(law, conjunct))
            law->defeasible = true;
        else
            list_add(conditions, conjunct);
    }
    law->body = expr_all(resolver->pool, conditions, law->span);
    law->variables = resolver->variables;
    // For Cplus2ASP, `false if G` may be about an event.
    if (builder->language->follows_cplus2asp && law->timing == TIMING_STATIC && law->head &&
        !(law->head->reads & READS_CONSTANT) && (law->body->reads & READS_ACTION))
        law->timing = TIMING_DYNAMIC;
    if (law->timing == TIMING_STATIC && law->head &&
        ((law->body->reads | law->head->reads) & READS_ACTION))
        resolver_forbid(resolver, expr_and(resolver->pool, law->body, law->head), READS_ACTION,
                        "a static law is about one state; expected 'after' or 'causes' for an "
                        "effect, or 'nonexecutable' to rule an action out");
    if (!resolver->failed)
        laws_add(builder->laws, resolver->pool, *law);
}

typedef void FormReader(LawBuilder *builder, const Term *operand);

static void build_law(Signature *signature, const Statement *statement, GPtrArray *laws,
                      FormReader *form, const Term *operand) {
    const Language *language = language_at(statement->span);
    // A head in braces that has bounds is read a second time, for those.
    FOR_INDEX (round, 2) {
        g_autoptr(GPtrArray) body = g_ptr_array_new();
        LawBuilder builder = {
            .resolver = resolver_new(signature, signature->reader.pool, NESTING_HOISTED),
            .parts = law_parts(statement->term),
            .law = {.span = statement->span, .is_stable = language->has_stable_models},
            .body = body,
            .laws = laws,
            .language = language,
            .reads_bounds = round == 1};
        form(&builder, operand);
        finish(&builder);
        if (!builder.has_bounds || builder.resolver.failed)
            return;
    }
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
