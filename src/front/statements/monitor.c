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
    PERIOD,
    REPEATS,
    CLAUSE_COUNT
};
static const char *const keys[] = {
    "label",    "after",     "always",       "eventually", "never",  "within",  "every", "context",
    "expected", "broken_by", "on_violation", "on_broken",  "period", "repeats", NULL};

// Glushkov's first set, last set and nullability of a subexpression.
typedef struct {
    GArray *starts, *ends;
    bool nullable;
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
    FOR_VALUE (PatternStep, step, steps) {
        if (resolver->failed)
            return;
        check_arguments(resolver, step.action, known, false);
        check_arguments(resolver, step.value, known, false);
    }
}

static bool is_wild_card(const Expr *expr) {
    return expr->kind == EXPR_ANY;
}

static void forbid_open_choice(Resolver *resolver, const Expr *pattern, Slots known,
                               const Sort *sort, Span span) {
    if (sort->is_open && !resolver->failed &&
        (!pattern || (pattern->free & ~known) || expr_contains(pattern, is_wild_card)))
        resolver_fail(
            resolver, pattern ? pattern->span : span,
            "a repair cannot try every member of the open sort %s; expected a value, or a "
            "variable of the instance",
            sort->name);
}

// A repair tries each value of a wild card, so they must be finitely many.
static void check_repairs(Resolver *resolver, const GArray *steps, Slots known) {
    check_steps(resolver, steps, known);
    FOR_ELEMENT (const PatternStep, step, steps) {
        const Expr *action = step->action;
        FOR_EACH (const Family, family, resolver->signature->families) {
            bool is_named = action->kind == EXPR_OBJECT && action->name == family->name &&
                            action->count == family->arity;
            if (!kind_is_action(family->kind) || (!is_named && action->kind != EXPR_ANY))
                continue;
            FOR_INDEX (j, family->arity)
                forbid_open_choice(resolver, is_named ? action->arguments[j] : action, known,
                                   family->parameters[j], action->span);
            forbid_open_choice(resolver, step->value, known, family->domain, action->span);
        }
        Ground fixed = action->kind == EXPR_VALUE ? ground_named(resolver->signature, action->value)
                                                  : (Ground){0};
        if (fixed.family)
            forbid_open_choice(resolver, step->value, known, fixed.family->domain, action->span);
    }
}

static void check_events(Resolver *resolver, const Monitor *monitor) {
    Slots known = 0;
    check_steps(resolver, monitor->after ? monitor->after->steps : NULL, known);
    FOR_INDEX (slot, monitor->instance_variables)
        known |= (Slots)1 << slot;
    check_steps(resolver, monitor->expected ? monitor->expected->steps : NULL, known);
    check_steps(resolver, monitor->broken_by ? monitor->broken_by->steps : NULL, known);
    check_repairs(resolver, monitor->on_violation, known);
    check_repairs(resolver, monitor->on_broken, known);
}

static void extend(GArray *steps, const GArray *more) {
    g_array_append_vals(steps, more->data, more->len);
}

static void link_steps(EventPattern *pattern, const GArray *ends, const GArray *starts) {
    FOR_VALUE (uint32_t, end, ends)
        extend(AT(pattern->steps, PatternStep, end).follows, starts);
}

static Fragment read_fragment(Resolver *resolver, EventPattern *pattern, const Term *term) {
    if (term_is(term, TERM_STAR, 1)) {
        Fragment repeated = read_fragment(resolver, pattern, term->arguments[0]);
        link_steps(pattern, repeated.ends, repeated.starts);
        repeated.nullable = true;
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
        if (!sequence || whole.nullable)
            extend(whole.starts, part.starts);
        if (sequence && !part.nullable)
            g_array_set_size(whole.ends, 0);
        extend(whole.ends, part.ends);
        whole.nullable =
            sequence ? whole.nullable && part.nullable : whole.nullable || part.nullable;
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
    pattern->nullable = whole.nullable;
    FOR_VALUE (uint32_t, end, whole.ends)
        AT(pattern->steps, PatternStep, end).ends = true;
    return pattern;
}

static GArray *read_repairs(Resolver *resolver, const Term *term) {
    GArray *repairs = pool_array(resolver->pool, sizeof(PatternStep));
    g_autoptr(GPtrArray) items = term ? term_items(term, ",") : g_ptr_array_new();
    FOR_EACH (const Term, item, items) {
        g_autoptr(GPtrArray) actions = term_items(item, "&");
        FOR_INDEX (i, actions->len) {
            PatternStep step = read_event(resolver, actions->pdata[i]);
            step.ends = i + 1 == actions->len;
            g_array_append_val(repairs, step);
        }
    }
    return repairs;
}

static const Expr *read_context(Resolver *resolver, const Term *term) {
    resolver->wanted = WANTED_FORMULA;
    const Expr *formula = resolve_formula(resolver, term);
    resolver_forbid(resolver, formula, READS_ACTION,
                    "a context is about a state; expected it in the rule or in an event pattern");
    return formula;
}

// Each `_` among the arguments becomes a variable that is quantified around the atom.
static const Expr *quantify_atom(Resolver *resolver, const Expr *atom) {
    Pool *pool = resolver->pool;
    const Expr *constant = atom->arguments[0];
    const Expr *arguments[MOST_ARGUMENTS];
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    FOR_INDEX (i, constant->count) {
        arguments[i] = constant->arguments[i];
        if (!is_wild_card(arguments[i]))
            continue;
        uint32_t depth = resolver->deepest + variables->len + 1;
        if (resolver->variables->len + depth >= SLOT_COUNT)
            return resolver_fail(resolver, atom->span,
                                 "expected fewer than %d variables in one statement", SLOT_COUNT);
        const Variable *variable =
            POOL_INIT(pool, Variable, "_", constant->family->parameters[i], SLOT_COUNT - depth);
        list_add(variables, variable);
        arguments[i] = expr_variable(pool, variable, arguments[i]->span);
    }
    return expr_for_some(pool, variables,
                         expr_atom(pool, expr_new(pool, *constant, arguments, constant->count),
                                   atom->arguments[1], atom->span));
}

static const Expr *quantify_wild_cards(Resolver *resolver, const Expr *expr) {
    if (!expr_contains(expr, is_wild_card))
        return expr;
    if (expr->kind == EXPR_ATOM && expr->arguments[0]->kind == EXPR_CONSTANT)
        return quantify_atom(resolver, expr);
    g_autofree const Expr **arguments = g_new(const Expr *, expr->count);
    FOR_INDEX (i, expr->count)
        arguments[i] = quantify_wild_cards(resolver, expr->arguments[i]);
    return expr_new(resolver->pool, *expr, arguments, expr->count);
}

static const Expr *read_rule(Resolver *resolver, const Term *term) {
    resolver->wanted = WANTED_FORMULA;
    resolver->allows_wild_cards = true;
    const Expr *rule = resolve_formula(resolver, term);
    resolver->allows_wild_cards = false;
    rule = resolver->failed ? rule : quantify_wild_cards(resolver, rule);
    if (!resolver->failed && expr_contains(rule, is_wild_card))
        resolver_fail(
            resolver, term->span,
            "expected '_' only as a whole argument of an action or fluent, as in pay(C,_)");
    return rule;
}

// Whether a term has a constant or a variable in it.
static bool is_computed(const Signature *signature, const Term *term) {
    const Name *name = term->kind == TERM_NAME ? signature_lookup(signature, term) : NULL;
    bool found = name && (name->family || name->variables);
    for (uint32_t i = 0; !found && i < term->arity; i++)
        found = is_computed(signature, term->arguments[i]);
    return found;
}

static const Expr *read_end(Resolver *resolver, const Term *term, const Monitor *monitor) {
    const Expr *end = resolve_term(resolver, term, NULL);
    resolver_forbid(resolver, end, READS_ACTION, "an interval is read in a state");
    if (end->free >> monitor->instance_variables)
        resolver_fail(resolver, term->span,
                      "this has no value when the instance starts; expected only the variables of "
                      "'after ::', 'context ::' and the rule");
    return end;
}

static void read_interval(Resolver *resolver, const Term *within, Monitor *monitor) {
    const Reader *reader = &resolver->signature->reader;
    bool is_range = term_is(within, "..", 2);
    bool is_endless = is_range && term_is(within->arguments[1], "infinity", 0);
    if (is_range && (is_computed(resolver->signature, within->arguments[0]) ||
                     (!is_endless && is_computed(resolver->signature, within->arguments[1])))) {
        monitor->ends[0] = read_end(resolver, within->arguments[0], monitor);
        monitor->ends[1] =
            is_endless ? monitor->ends[0] : read_end(resolver, within->arguments[1], monitor);
        monitor->to = is_endless ? FOR_EVER : 0;
        return;
    }
    if (is_range)
        term_integer(reader, within->arguments[0], "the start of the interval", &monitor->from);
    if (is_range && !is_endless)
        term_integer(reader, within->arguments[1], "the end of the interval", &monitor->to);
    if (!is_range || monitor->from < 0 || monitor->to < monitor->from)
        resolver_fail(resolver, within->span, "expected an interval such as 0..10 or 5..infinity");
    else if (monitor->period > 0 && monitor->to != FOR_EVER &&
             monitor->to - monitor->from > monitor->period)
        resolver_fail(resolver, within->span,
                      "expected an interval that is no longer than the period");
}

static void read_period(Resolver *resolver, const Term *term, int64_t *period) {
    if (term && term_integer(&resolver->signature->reader, term, "the period", period) &&
        *period < 1)
        resolver_fail(resolver, term->span, "expected a period from 1 up");
}

static void read_timing(Resolver *resolver, const Term **clauses, Monitor *monitor) {
    read_period(resolver, clauses[EVERY], &monitor->every);
    read_period(resolver, clauses[PERIOD], &monitor->period);
    if (clauses[WITHIN])
        read_interval(resolver, clauses[WITHIN], monitor);
    monitor->repeats = clauses[REPEATS] && term_is(clauses[REPEATS], "true", 0);
    if (clauses[REPEATS] && !monitor->repeats && !term_is(clauses[REPEATS], "false", 0))
        resolver_fail(resolver, clauses[REPEATS]->span, "expected true or false");
}

// Refuses the clauses that could have no effect.
static void check_clauses(Resolver *resolver, const Term **clauses, const Monitor *monitor) {
    if (clauses[ON_BROKEN] && !clauses[BROKEN_BY])
        resolver_fail(resolver, clauses[ON_BROKEN]->span,
                      "nothing can break this monitor; expected 'broken_by ::' as well");
    if (monitor->repeats && monitor->mode == MONITOR_EVENTUALLY)
        resolver_fail(
            resolver, clauses[REPEATS]->span,
            "an 'eventually' has one deadline; expected 'period ::' to open its interval again");
    if (clauses[EVERY] && monitor_reads_events(monitor))
        resolver_fail(
            resolver, clauses[EVERY]->span,
            "a rule about events is looked at on each transition; expected no 'every ::'");
    const Term *of_instances = clauses[EXPECTED] ? clauses[EXPECTED] : clauses[BROKEN_BY];
    of_instances = !of_instances && monitor->ends[0] ? clauses[WITHIN] : of_instances;
    if (of_instances && !monitor_has_instances(monitor))
        resolver_fail(resolver, of_instances->span,
                      "this needs an instance, which a rule about events has only with 'after ::'");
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
    monitor->context = clauses[CONTEXT] ? read_context(&resolver, clauses[CONTEXT])
                                        : expr_truth(reader->pool, true, statement->span);
    monitor->formula = read_rule(&resolver, clauses[ALWAYS + monitor->mode]);
    monitor->instance_variables = resolver.variables->len;
    monitor->expected = read_pattern(&resolver, clauses[EXPECTED]);
    monitor->broken_by = read_pattern(&resolver, clauses[BROKEN_BY]);
    monitor->on_violation = read_repairs(&resolver, clauses[ON_VIOLATION]);
    monitor->on_broken = read_repairs(&resolver, clauses[ON_BROKEN]);
    read_timing(&resolver, clauses, monitor);
    check_events(&resolver, monitor);
    check_clauses(&resolver, clauses, monitor);
    return resolver.failed ? NULL : monitor;
}
