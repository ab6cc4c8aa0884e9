// Reduces every abbreviation to `caused F if G after H`.
#include "front/statements/law.h"

#include "front/resolve.h"
#include "front/statements/law_parts.h"

typedef struct {
    Resolver resolver;
    LawParts parts;
    Law law;
    GPtrArray *body;
    GPtrArray *laws;
    unsigned head_reads;
} Draft;

enum { EARLIER, LATER };

// Returns what the head's own atoms are about, apart from any constants nested in them.
static unsigned stamp_head(Draft *draft, const Expr *head, const Expr *stamp, unsigned forbidden,
                           const char *reason) {
    if (head->kind == EXPR_ATOM) {
        Expr *constant = (Expr *)head->arguments[0];
        unsigned reads =
            constant->kind == EXPR_CONSTANT ? kind_reads(constant->family->kind) : constant->reads;
        constant->stamp = stamp;
        if (reads & forbidden)
            resolver_forbid(&draft->resolver, constant, reads & forbidden, reason);
        return reads;
    }
    if (head->kind == EXPR_COMPARISON && (head->reads & READS_CONSTANT))
        resolver_fail(
            &draft->resolver, head->span,
            "a comparison cannot be caused; expected an atom such as 'c=v', or use 'constraint'");
    unsigned reads = 0;
    FOR_INDEX (i, head->count)
        reads |= stamp_head(draft, head->arguments[i], stamp, forbidden, reason);
    return reads;
}

static const Expr *step(Draft *draft, int64_t number) {
    return expr_value(draft->resolver.pool, value_of_integer(number), NO_SPAN);
}

static void set_head(Draft *draft, const Expr *head) {
    draft->law.head = head;
    draft->head_reads = stamp_head(draft, head, step(draft, EARLIER), 0, NULL);
}

static void read_head(Draft *draft, const Term *term) {
    draft->resolver.nesting = NESTING_HEAD;
    set_head(draft, resolve_formula(&draft->resolver, term));
}

static void set_timing(Draft *draft, bool has_earlier_state) {
    Resolver *resolver = &draft->resolver;
    const Expr *head = draft->law.head;
    if (draft->head_reads & READS_ACTION) {
        draft->law.timing = TIMING_ACTION;
        stamp_head(draft, head, step(draft, EARLIER), READS_FLUENT | READS_RIGID,
                   "this head is about actions; expected a law of its own for it");
        if (draft->parts.after)
            resolver_fail(
                resolver, draft->parts.after->span,
                "an action is caused within its own step; expected 'if' in place of 'after'");
    } else if (has_earlier_state) {
        draft->law.timing = TIMING_DYNAMIC;
        stamp_head(draft, head, step(draft, LATER), READS_SD_FLUENT | READS_RIGID,
                   "a dynamic law can only cause simple fluents; declare it inertialFluent or "
                   "simpleFluent, or define it by a static law");
    } else {
        draft->law.timing = TIMING_STATIC;
    }
}

static const Expr *read_part(Draft *draft, const Term *term, int64_t when) {
    draft->resolver.nesting = NESTING_HOISTED;
    draft->resolver.stamp = step(draft, when);
    const Expr *formula = resolve_formula(&draft->resolver, term);
    if (when == LATER)
        resolver_forbid(
            &draft->resolver, formula, READS_ACTION,
            "this part of a dynamic law is about the later state; expected it after 'after'");
    return formula;
}

static void add_part(Draft *draft, const Term *term, int64_t when) {
    if (term)
        list_add(draft->body, read_part(draft, term, when));
}

static int64_t head_step(const Draft *draft) {
    return draft->law.timing == TIMING_DYNAMIC ? LATER : EARLIER;
}

static void add_if_and_after(Draft *draft) {
    set_timing(draft, draft->parts.after != NULL);
    add_part(draft, draft->parts.condition, head_step(draft));
    add_part(draft, draft->parts.after, EARLIER);
}

static void refuse_after(Draft *draft) {
    if (draft->parts.after)
        resolver_fail(&draft->resolver, draft->parts.after->span,
                      "this form of law has no 'after' part; expected its conditions after 'if'");
}

static void add_action(Draft *draft, const Term *term) {
    draft->resolver.wanted = WANTED_ACTION;
    const Expr *action = read_part(draft, term, EARLIER);
    draft->resolver.wanted = WANTED_FORMULA;
    resolver_forbid(&draft->resolver, action, READS_FLUENT,
                    "only actions may stand before the verb; expected it after 'if'");
    list_add(draft->body, action);
}

static void make_default(Draft *draft) {
    list_add(draft->body, draft->law.head);
}

static void caused(Draft *draft, const Term *head) {
    read_head(draft, head);
    add_if_and_after(draft);
}

static void by_default(Draft *draft, const Term *head) {
    caused(draft, head);
    make_default(draft);
}

static void possibly(Draft *draft, const Term *law) {
    by_default(draft, term_is(law, "caused", 1) ? law->arguments[0] : law);
}

static void forbid(Draft *draft, const Term *term, bool negated, bool about_event) {
    Pool *pool = draft->resolver.pool;
    set_head(draft, expr_truth(pool, false, term->span));
    if (about_event) {
        refuse_after(draft);
        set_timing(draft, true);
        add_part(draft, draft->parts.condition, EARLIER);
    } else {
        add_if_and_after(draft);
    }
    const Expr *formula = read_part(draft, term, about_event ? EARLIER : head_step(draft));
    g_ptr_array_insert(draft->body, 0,
                       (Expr *)(negated ? expr_not(pool, formula, term->span) : formula));
}

static void constraint(Draft *draft, const Term *term) {
    forbid(draft, term, true, false);
}
static void never(Draft *draft, const Term *term) {
    forbid(draft, term, false, false);
}
static void always(Draft *draft, const Term *term) {
    forbid(draft, term, true, true);
}

static void nonexecutable(Draft *draft, const Term *term) {
    draft->resolver.wanted = WANTED_ACTION;
    forbid(draft, term, false, true);
}

static const Sort *values_of(Pool *pool, const Expr *constant) {
    if (constant->kind == EXPR_CONSTANT)
        return constant->family->domain;
    Sort *values = sort_new(pool, "value", constant->span);
    FOR_EACH (const Family, family, constant->arguments[0]->variable->sort->families)
        sort_add_all(values, family->domain);
    return values;
}

// The atom `c=V`, with a new variable V for every value of c.
static const Expr *every_value(Draft *draft, const Term *term, const Variable **value) {
    Resolver *resolver = &draft->resolver;
    resolver->nesting = NESTING_HEAD;
    resolver->stamp = step(draft, EARLIER);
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

static void exogenous(Draft *draft, const Term *term) {
    const Variable *value = NULL;
    set_head(draft, every_value(draft, term, &value));
    add_if_and_after(draft);
    make_default(draft);
    draft->law.exogenous = true;
}

static void inertial(Draft *draft, const Term *term) {
    const Variable *value = NULL;
    set_head(draft, every_value(draft, term, &value));
    resolver_forbid(&draft->resolver, draft->law.head, draft->head_reads & READS_ACTION,
                    "only a simple fluent can be inertial");
    refuse_after(draft);
    set_timing(draft, true);
    list_add(draft->body, every_value(draft, term, &value));
    add_part(draft, draft->parts.condition, EARLIER);
    make_default(draft);
}

static void rigid(Draft *draft, const Term *term) {
    const Variable *value = NULL;
    const Expr *later = every_value(draft, term, &value);
    stamp_head(draft, later, step(draft, LATER), READS_ACTION, "only a fluent can be made rigid");
    set_head(draft, expr_truth(draft->resolver.pool, false, term->span));
    refuse_after(draft);
    set_timing(draft, true);
    list_add(draft->body, every_value(draft, term, &value));
    list_add(draft->body, expr_not(draft->resolver.pool, later, term->span));
    add_part(draft, draft->parts.condition, EARLIER);
}

static void causes(Draft *draft, const Term *core) {
    add_action(draft, core->arguments[0]);
    read_head(draft, core->arguments[1]);
    refuse_after(draft);
    set_timing(draft, true);
    add_part(draft, draft->parts.condition, EARLIER);
    if (term_is(core, "may", 2))
        make_default(draft);
}

static void contributes(Draft *draft, const Term *core) {
    Resolver *resolver = &draft->resolver;
    const Term *verb = core->arguments[0];
    Law *law = &draft->law;
    law->form = LAW_CONTRIBUTION;
    law->timing = TIMING_ACTION;
    refuse_after(draft);
    add_action(draft, verb->arguments[0]);
    const Expr *action = draft->body->pdata[0];
    law->head = resolve_term(resolver, verb->arguments[1], NULL);
    law->amount = resolver_nest(resolver, resolve_term(resolver, core->arguments[1], NULL));
    add_part(draft, draft->parts.condition, EARLIER);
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

static void noconcurrency(Draft *draft, const Term *core) {
    Resolver *resolver = &draft->resolver;
    bool has_exceptions = g_str_equal(draft->parts.joiner, "except");
    draft->law.form = LAW_NOCONCURRENCY;
    draft->law.timing = TIMING_DYNAMIC;
    draft->law.counts_valued_actions = !term_is(core, "noconcurrency", 0);
    draft->law.exceptions = pool_list(resolver->pool);
    refuse_after(draft);
    if (draft->parts.where)
        resolver_fail(resolver, draft->parts.where->span,
                      "'%s' has no instances to choose from; expected no 'where'", core->name);
    if (!has_exceptions) {
        add_part(draft, draft->parts.condition, EARLIER);
        return;
    }
    g_autoptr(GPtrArray) patterns = term_items(draft->parts.condition, ",");
    FOR_EACH (const Term, pattern, patterns) {
        Resolver own = resolver_new(resolver->signature, resolver->pool, NESTING_LOCAL);
        const Name *name = signature_find(resolver->signature, pattern->name, pattern->arity);
        own.wanted = WANTED_ACTION;
        list_add(draft->law.exceptions, resolve_pattern(&own, pattern));
        if (name && name->family && !kind_is_action(name->family->kind))
            resolver_fail(&own, pattern->span, "expected an action after 'except'");
        resolver->failed |= own.failed;
    }
}

static void fact(Draft *draft, const Term *term) {
    Resolver *resolver = &draft->resolver;
    if (draft->parts.condition || draft->parts.after) {
        resolver_fail(resolver, draft->law.span,
                      "expected 'caused' before this; BC and BC+ laws are not supported");
        return;
    }
    caused(draft, term);
    stamp_head(draft, draft->law.head, step(draft, EARLIER), READS_SIMPLE_FLUENT | READS_ACTION,
               "a bare fact is about rigid constants or sdFluents; expected 'caused' before it, or "
               "':- initially'");
}

static void negative_default(Draft *draft, const Term *head) {
    read_head(draft, head);
    set_head(draft, expr_not(draft->resolver.pool, draft->law.head, head->span));
    draft->parts.label = NULL;
    draft->law.implied = true;
    set_timing(draft, false);
    make_default(draft);
    if (draft->parts.after)
        resolver_fail(&draft->resolver, draft->parts.after->span,
                      "'iff' defines a constant within one step; expected no 'after'");
}

static bool is_literal(const Expr *formula) {
    return (formula->kind == EXPR_NOT ? formula->arguments[0] : formula)->kind == EXPR_ATOM;
}

static void finish(Draft *draft) {
    Resolver *resolver = &draft->resolver;
    Law *law = &draft->law;
    if (draft->parts.label)
        list_add(draft->body,
                 expr_not(resolver->pool, read_part(draft, draft->parts.label, EARLIER),
                          draft->parts.label->span));
    resolver->nesting = NESTING_WHERE;
    if (draft->parts.where)
        g_ptr_array_insert(draft->body, 0, (Expr *)resolve_formula(resolver, draft->parts.where));
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    expr_add_conjuncts(
        resolver_add_guards(resolver, expr_all(resolver->pool, draft->body, law->span)), conjuncts);
    bool may_be_default = !resolver->failed && law->form == LAW_CAUSAL && is_literal(law->head);
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    FOR_EACH (const Expr, conjunct, conjuncts) {
        if (may_be_default && expr_equal(conjunct, law->head))
            law->defeasible = true;
        else
            list_add(conditions, conjunct);
    }
    law->body = expr_all(resolver->pool, conditions, law->span);
    law->variables = resolver->variables;
    if (law->timing == TIMING_STATIC && law->head &&
        ((law->body->reads | law->head->reads) & READS_ACTION))
        resolver_forbid(resolver, expr_and(resolver->pool, law->body, law->head), READS_ACTION,
                        "a static law is about one state; expected 'after' or 'causes' for an "
                        "effect, or 'nonexecutable' to rule an action out");
    if (!resolver->failed)
        laws_add(draft->laws, resolver->pool, *law);
}

typedef void Form(Draft *draft, const Term *operand);

static void draft_law(Signature *signature, const Statement *statement, GPtrArray *laws, Form *form,
                      const Term *operand) {
    g_autoptr(GPtrArray) body = g_ptr_array_new();
    Draft draft = {resolver_new(signature, signature->reader.pool, NESTING_HOISTED),
                   law_parts(statement->term),
                   {.span = statement->span},
                   body,
                   laws,
                   0};
    form(&draft, operand);
    finish(&draft);
}

// Reports the constructs of other languages, and words out of place. Returns whether there was one.
static bool refuse(Diagnostics *diagnostics, const Statement *statement, const LawParts *parts) {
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
    else if (term_is(core, "ifcons", 2) || term_is(core, "assuming", 2))
        message =
            "BC and BC+ laws ('ifcons', 'assuming') are not supported; expected 'default F if G'";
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
        Form *form;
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
    if (refuse(signature->reader.diagnostics, statement, &parts))
        return;
    FOR_INDEX (i, G_N_ELEMENTS(prefixes)) {
        if (!term_is(core, prefixes[i].word, 1) ||
            (prefixes[i].form == never && signature_find(signature, core->name, 1)))
            continue;
        const Term *operand = core->arguments[0];
        g_autoptr(GPtrArray) items = term_items(operand, prefixes[i].takes_list ? "," : "");
        FOR_EACH (const Term, item, items)
            draft_law(signature, statement, laws, prefixes[i].form, item);
        if (g_str_equal(parts.joiner, "iff"))
            draft_law(signature, statement, laws, negative_default, operand);
        return;
    }
    Form *form = fact;
    if (term_is(core, "causes", 2) || term_is(core, "may", 2))
        form = causes;
    else if (term_is(core, "by", 2) && (term_is(core->arguments[0], "increments", 2) ||
                                        term_is(core->arguments[0], "decrements", 2)))
        form = contributes;
    else if (term_is(core, "noconcurrency", 0) || term_is(core, "strong_noconcurrency", 0))
        form = noconcurrency;
    draft_law(signature, statement, laws, form, core);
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
}
