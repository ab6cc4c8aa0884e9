#include "front/statements/monitor.h"

enum {
    LABEL,
    AFTER,
    ALWAYS,
    EVENTUALLY,
    NEVER,
    WITHIN,
    EVERY,
    CONTEXT,
    EXPECTED,
    BROKEN_BY,
    ON_VIOLATION,
    ON_BROKEN,
    CLAUSE_COUNT
};
static const char *const keys[] = {
    "label",   "after",    "always",    "eventually",   "never",     "within", "every",
    "context", "expected", "broken_by", "on_violation", "on_broken", NULL};

// Glushkov's first set, last set and nullability of a subexpression.
typedef struct {
    GArray *starts, *ends;
    bool matches_nothing;
} Fragment;

static PatternStep read_event(Resolver *resolver, const Term *term) {
    bool valued = term_is(term, "=", 2);
    const Term *subject = valued ? term->arguments[0] : term;
    resolver->wanted = WANTED_ACTION;
    PatternStep step = {.action = resolve_pattern(resolver, subject),
                        .follows = pool_array(resolver->pool, sizeof(uint32_t))};
    const Family *family = signature_family(resolver->signature, subject->name, subject->arity);
    if (family && !kind_is_action(family->kind))
        resolver_fail(resolver, subject->span, "'%s' is a fluent; expected an action here",
                      family->name);
    resolver->allows_wild_cards = true;
    step.value = valued ? resolve_name(resolver, term->arguments[1]) : NULL;
    resolver->allows_wild_cards = false;
    if (family && step.value)
        resolver_check_sort(resolver, step.value, family->domain, family);
    return step;
}

// `known` are the variables that have values before an event is matched.
static void check_arguments(Resolver *resolver, const Expr *expr, Slots known, bool in_arithmetic) {
    if (!expr || expr->kind == EXPR_VALUE)
        return;
    in_arithmetic |= expr->kind == EXPR_ARITHMETIC;
    bool is_plain =
        expr->kind == EXPR_VARIABLE || expr->kind == EXPR_OBJECT || expr->kind == EXPR_ANY;

    if (!is_plain && expr->kind != EXPR_ARITHMETIC) {
        resolver_fail(resolver, expr->span,
                      "expected a value, a variable or '_' in an event; 'context ::' can give a "
                      "variable the value of a fluent");
    } else if (in_arithmetic && is_plain && (expr->kind != EXPR_VARIABLE || expr->free & ~known)) {
        resolver_fail(resolver, expr->span,
                      "this has no value to calculate with yet; expected a number, or outside "
                      "'after ::' a variable of the instance");
    } else {
        FOR_INDEX (i, expr->count)
            check_arguments(resolver, expr->arguments[i], known, in_arithmetic);
    }
}

static void check_steps(Resolver *resolver, const GArray *steps, Slots known) {
    if (!steps)
        return;
    FOR_INDEX (i, steps->len) {
        if (resolver->failed)
            return;
        check_arguments(resolver, AT(steps, PatternStep, i).action, known, false);
        check_arguments(resolver, AT(steps, PatternStep, i).value, known, false);
    }
}

static void check_events(Resolver *resolver, const Monitor *monitor) {
    Slots known = 0;
    check_steps(resolver, monitor->after ? monitor->after->steps : NULL, known);
    FOR_INDEX (slot, monitor->instance_variables)
        known |= (Slots)1 << slot;
    check_steps(resolver, monitor->expected ? monitor->expected->steps : NULL, known);
    check_steps(resolver, monitor->broken_by ? monitor->broken_by->steps : NULL, known);
    check_steps(resolver, monitor->on_violation, known);
    check_steps(resolver, monitor->on_broken, known);
}

static void extend(GArray *steps, const GArray *more) {
    g_array_append_vals(steps, more->data, more->len);
}

static void link_steps(EventPattern *pattern, const GArray *ends, const GArray *starts) {
    FOR_INDEX (i, ends->len)
        extend(AT(pattern->steps, PatternStep, indices_at(ends, i)).follows, starts);
}

static Fragment read_fragment(Resolver *resolver, EventPattern *pattern, const Term *term) {
    if (term_is(term, TERM_STAR, 1)) {
        Fragment repeated = read_fragment(resolver, pattern, term->arguments[0]);
        link_steps(pattern, repeated.ends, repeated.starts);
        repeated.matches_nothing = true;
        return repeated;
    }
    bool sequence = term_is_chain(term, ",");
    Fragment whole = {pool_array(resolver->pool, sizeof(uint32_t)),
                      pool_array(resolver->pool, sizeof(uint32_t)), sequence};
    if (!sequence && !term_is_chain(term, "++")) {
        PatternStep step = read_event(resolver, term);
        indices_add(whole.starts, pattern->steps->len);
        indices_add(whole.ends, pattern->steps->len);
        g_array_append_val(pattern->steps, step);
        return whole;
    }
    for (uint32_t i = 0; i < term->arity && pattern->steps->len <= MOST_PATTERN_STEPS; i++) {
        Fragment part = read_fragment(resolver, pattern, term->arguments[i]);
        if (sequence)
            link_steps(pattern, whole.ends, part.starts);
        if (!sequence || whole.matches_nothing)
            extend(whole.starts, part.starts);
        if (sequence && !part.matches_nothing)
            g_array_set_size(whole.ends, 0);
        extend(whole.ends, part.ends);
        whole.matches_nothing = sequence ? whole.matches_nothing && part.matches_nothing
                                         : whole.matches_nothing || part.matches_nothing;
    }
    return whole;
}

static const EventPattern *read_pattern(Resolver *resolver, const Term *term) {
    if (!term)
        return NULL;
    EventPattern *pattern = POOL_NEW(resolver->pool, EventPattern);
    pattern->steps = pool_array(resolver->pool, sizeof(PatternStep));
    Fragment whole = read_fragment(resolver, pattern, term);
    if (pattern->steps->len > MOST_PATTERN_STEPS)
        resolver_fail(resolver, term->span, "expected at most %d events in a pattern",
                      MOST_PATTERN_STEPS);
    pattern->starts = whole.starts;
    pattern->matches_nothing = whole.matches_nothing;
    FOR_INDEX (i, whole.ends->len)
        AT(pattern->steps, PatternStep, indices_at(whole.ends, i)).ends = true;
    return pattern;
}

static GArray *read_repairs(Resolver *resolver, const Term *term) {
    GArray *repairs = pool_array(resolver->pool, sizeof(PatternStep));
    g_autoptr(GPtrArray) items = term ? term_items(term, ",") : g_ptr_array_new();
    FOR_EACH (const Term, item, items) {
        PatternStep repair = read_event(resolver, item);
        g_array_append_val(repairs, repair);
    }
    return repairs;
}

static const Expr *read_state_formula(Resolver *resolver, const Term *term) {
    resolver->wanted = WANTED_FORMULA;
    const Expr *formula = resolve_formula(resolver, term);
    resolver_forbid(resolver, formula, READS_ACTION,
                    "a monitor looks at states; expected it in an event pattern");
    return formula;
}

static void read_timing(Resolver *resolver, const Term **clauses, Monitor *monitor) {
    const Reader *reader = &resolver->signature->reader;
    const Term *within = clauses[WITHIN];
    if (clauses[EVERY] && term_integer(reader, clauses[EVERY], "the period", &monitor->every) &&
        monitor->every < 1)
        resolver_fail(resolver, clauses[EVERY]->span, "expected a period from 1 up");
    if (!within)
        return;
    if (term_is(within, "..", 2)) {
        term_integer(reader, within->arguments[0], "the start of the interval", &monitor->from);
        if (!term_is(within->arguments[1], "infinity", 0))
            term_integer(reader, within->arguments[1], "the end of the interval", &monitor->to);
    }
    if (!term_is(within, "..", 2) || monitor->from < 0 || monitor->to < monitor->from)
        resolver_fail(resolver, within->span, "expected an interval such as 0..10 or 5..infinity");
}

const Monitor *read_monitor(Signature *signature, const Statement *statement) {
    const Reader *reader = &signature->reader;
    const Term *clauses[CLAUSE_COUNT] = {NULL};
    if (!read_clauses(reader, statement->term, keys, clauses, NULL))
        return NULL;
    if ((clauses[ALWAYS] != NULL) + (clauses[EVENTUALLY] != NULL) + (clauses[NEVER] != NULL) != 1) {
        report_error(
            reader->diagnostics, statement->span,
            "expected exactly one of 'always ::', 'eventually ::' and 'never ::' in a monitor");
        return NULL;
    }
    Resolver resolver = resolver_new(signature, reader->pool, NESTING_LOCAL);
    Monitor *monitor = POOL_INIT(reader->pool, Monitor, .label = read_label(reader, clauses[LABEL]),
                                 .span = statement->span, .term = statement->term,
                                 .variables = resolver.variables, .to = FOR_EVER, .every = 1);
    while (!clauses[ALWAYS + monitor->mode])
        monitor->mode++;
    monitor->after = read_pattern(&resolver, clauses[AFTER]);
    monitor->context = clauses[CONTEXT] ? read_state_formula(&resolver, clauses[CONTEXT])
                                        : expr_truth(reader->pool, true, statement->span);
    monitor->formula = read_state_formula(&resolver, clauses[ALWAYS + monitor->mode]);
    monitor->instance_variables = resolver.variables->len;
    monitor->expected = read_pattern(&resolver, clauses[EXPECTED]);
    monitor->broken_by = read_pattern(&resolver, clauses[BROKEN_BY]);
    monitor->on_violation = read_repairs(&resolver, clauses[ON_VIOLATION]);
    monitor->on_broken = read_repairs(&resolver, clauses[ON_BROKEN]);
    read_timing(&resolver, clauses, monitor);
    check_events(&resolver, monitor);
    if (clauses[ON_BROKEN] && !clauses[BROKEN_BY])
        resolver_fail(&resolver, clauses[ON_BROKEN]->span,
                      "nothing can break this monitor; expected 'broken_by ::' as well");
    return resolver.failed ? NULL : monitor;
}
