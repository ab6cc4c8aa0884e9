#include "front/statements/law_builder.h"

unsigned builder_stamp_head(LawBuilder *builder, const Expr *head, const Expr *stamp,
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
        reads |= builder_stamp_head(builder, head->arguments[i], stamp, forbidden, reason);
    return reads;
}

const Expr *builder_step(LawBuilder *builder, int64_t number) {
    return expr_value(builder->resolver.pool, value_of_integer(number), NO_SPAN);
}

void builder_set_head(LawBuilder *builder, const Expr *head) {
    builder->law.head = head;
    builder->head_reads =
        builder_stamp_head(builder, head, builder_step(builder, EARLIER), 0, NULL);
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

void builder_read_head(LawBuilder *builder, const Term *term) {
    Resolver *resolver = &builder->resolver;
    bool is_choice = term_is(term, TERM_BRACES, BRACES_PARTS) && !builder->reads_bounds;
    resolver->nesting = NESTING_HEAD;
    resolver->stamp = builder_step(builder, EARLIER);
    resolver->allows_head_braces = builder->reads_bounds;
    builder_set_head(builder,
                     is_choice ? read_choice(builder, term) : resolve_formula(resolver, term));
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

void builder_set_timing(LawBuilder *builder, bool has_earlier_state) {
    g_assert(builder->law.head);
    Resolver *resolver = &builder->resolver;
    const Expr *head = builder->law.head;
    if (builder->head_reads & READS_ACTION) {
        builder->law.timing = TIMING_ACTION;
        builder_stamp_head(builder, head, builder_step(builder, EARLIER),
                           READS_FLUENT | READS_RIGID,
                           "this head is about actions; expected a law of its own for it");
        if (builder->parts.after)
            resolver_fail(
                resolver, builder->parts.after->span,
                "an action is caused within its own step; expected 'if' in place of 'after'");
    } else if (has_earlier_state) {
        builder->law.timing = TIMING_DYNAMIC;
        builder_stamp_head(
            builder, head, builder_step(builder, LATER), READS_SD_FLUENT | READS_RIGID,
            "a dynamic law can only cause simple fluents; declare it inertialFluent or "
            "simpleFluent, or define it by a static law");
    } else {
        builder->law.timing = TIMING_STATIC;
    }
    if (builder->law.timing != TIMING_DYNAMIC)
        mark_nested(head, false);
}

const Expr *builder_read_part(LawBuilder *builder, const Term *term, int64_t when) {
    g_assert(when == EARLIER || when == LATER);
    builder->resolver.nesting = NESTING_HOISTED;
    builder->resolver.stamp = builder_step(builder, when);
    const Expr *formula = resolve_formula(&builder->resolver, term);
    if (when == LATER)
        resolver_forbid(
            &builder->resolver, formula, READS_ACTION,
            "this part of a dynamic law is about the later state; expected it after 'after'");
    return formula;
}

void builder_add_part(LawBuilder *builder, const Term *term, int64_t when) {
    if (term)
        list_add(builder->body, builder_read_part(builder, term, when));
}

int64_t builder_head_step(const LawBuilder *builder) {
    return builder->law.timing == TIMING_DYNAMIC ? LATER : EARLIER;
}

void builder_add_if(LawBuilder *builder) {
    builder->resolver.dependence = DEPENDS_POSITIVELY;
    builder_add_part(builder, builder->parts.condition, builder_head_step(builder));
    builder->resolver.dependence = DEPENDS_ON_TRUTH;
    builder_add_part(builder, builder->parts.consistent, builder_head_step(builder));
    builder->parts.consistent = NULL;
}

void builder_add_if_and_after(LawBuilder *builder) {
    builder_set_timing(builder, builder->parts.after != NULL);
    builder_add_if(builder);
    builder_add_part(builder, builder->parts.after, EARLIER);
}

void builder_refuse_after(LawBuilder *builder) {
    if (builder->parts.after)
        resolver_fail(&builder->resolver, builder->parts.after->span,
                      "this form of law has no 'after' part; expected its conditions after 'if'");
}

void builder_add_optional_after(LawBuilder *builder) {
    if (builder->parts.after)
        builder->resolver.failed |=
            !language_require(builder->resolver.signature->reader.diagnostics, FEATURE_AFTER,
                              builder->parts.after->span);
    builder_add_part(builder, builder->parts.after, EARLIER);
}

void builder_add_action(LawBuilder *builder, const Term *term) {
    builder->resolver.wanted = WANTED_ACTION;
    const Expr *action = builder_read_part(builder, term, EARLIER);
    builder->resolver.wanted = WANTED_FORMULA;
    resolver_forbid(&builder->resolver, action, READS_FLUENT,
                    "only actions may stand before the verb; expected it after 'if'");
    list_add(builder->body, action);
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
                 expr_not(resolver->pool, builder_read_part(builder, builder->parts.label, EARLIER),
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

void build_law(Signature *signature, const Statement *statement, GPtrArray *laws, FormReader *form,
               const Term *operand) {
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
