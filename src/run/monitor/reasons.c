#include "run/monitor/reasons.h"

enum { MOST_FLUENTS = 4 };

// The first few fluents that a rule names outright.
typedef struct {
    Ground fluents[MOST_FLUENTS];
    Value arguments[MOST_FLUENTS][MOST_ARGUMENTS];
    uint32_t count;
    bool has_others;
    const Expr *total; // its first count or sum; or NULL
} Named;

static void add_fluents(const Signature *signature, const Expr *expr, const Bindings *bindings,
                        Named *named) {
    if (expr->kind == EXPR_COUNT && !named->total && !(expr->reads & READS_ACTION) &&
        !(expr->free & ~bindings->bound))
        named->total = expr;
    if (expr->reads & READS_FLUENT) {
        FOR_INDEX (i, expr->count)
            add_fluents(signature, expr->arguments[i], bindings, named);
    }
    if (expr->kind != EXPR_CONSTANT || !(kind_reads(expr->family->kind) & READS_FLUENT))
        return;
    Ground fluent = {0};
    if (named->count < MOST_FLUENTS && !(expr->free & ~bindings->bound)) {
        Value *arguments = named->arguments[named->count];
        bool is_plain = true;
        FOR_INDEX (i, expr->count) {
            arguments[i] = plain_value(signature->reader.values, expr->arguments[i], bindings);
            is_plain &= arguments[i] != VALUE_UNDEFINED;
        }
        fluent = is_plain ? ground_find(signature, expr->family, arguments) : fluent;
    }
    if (!fluent.family) {
        named->has_others = true;
        return;
    }
    FOR_INDEX (i, named->count) {
        if (ground_equal(&named->fluents[i], &fluent))
            return;
    }

    named->fluents[named->count++] = fluent;
}

static void name_fluents(const Monitors *monitors, const BoundMonitor *bound, Named *named) {
    Bindings bindings = binding_key_spread(&bound->key);
    named->count = 0;
    named->has_others = false;
    named->total = NULL;
    add_fluents(monitors->signature, bound->plan->monitor->formula, &bindings, named);
}

// Whether the law's head is about the fluent, once these bindings are made.
static bool bind_head(const Law *law, Ground fluent, Bindings *bindings) {
    if (law->form != LAW_CAUSAL)
        return false;
    const Expr *atom = law->head->kind == EXPR_NOT ? law->head->arguments[0] : law->head;
    const Expr *head = atom->kind == EXPR_ATOM ? atom->arguments[0] : atom;
    bool fits = head->kind == EXPR_CONSTANT && head->family == fluent.family;
    bindings->bound = 0;
    for (uint32_t i = 0; fits && i < head->count; i++) {
        const Expr *argument = head->arguments[i];
        fits = argument->kind == EXPR_VARIABLE
                   ? sort_has(argument->variable->sort, fluent.arguments[i])
                   : argument->kind == EXPR_VALUE && argument->value == fluent.arguments[i];
        if (argument->kind == EXPR_VARIABLE) {
            bindings->bound |= argument->free;
            bindings->of[argument->variable->slot] = fluent.arguments[i];
        }
    }
    return fits;
}

// No event sets a defined fluent, so its reason is in the fluents that its laws read.
static void add_definitions(const Description *description, Named *named) {
    FOR_INDEX (i, named->count) {
        if (kind_is_simple(named->fluents[i].family->kind))
            continue;
        FOR_EACH (const Law, law, description->laws) {
            Bindings bindings;
            if (bind_head(law, named->fluents[i], &bindings))
                add_fluents(description->signature, law->body, &bindings, named);
        }
    }
}

static void append_total(const Monitors *monitors, const BoundMonitor *bound, const Expr *total,
                         GString *text) {
    Stepper *stepper = monitors->stepper;
    Bindings bindings = binding_key_spread(&bound->key);
    stepper->pick_state(stepper, 0, monitors->truth);
    Value value = stepper->evaluate(stepper, total, &bindings);
    if (!value_is_integer(value))
        return;
    expr_print(monitors->signature, total, &bindings, g_string_append(text, text->len ? "; " : ""));
    value_print(monitors->signature->reader.values, value, g_string_append(text, " is "));
}

const char *rule_reason(Monitors *monitors, const BoundMonitor *bound) {
    Stepper *stepper = monitors->stepper;
    if (!monitors->outset.wants_reasons)
        return NULL;
    Named named;
    name_fluents(monitors, bound, &named);
    const Expr *total = stepper->state_count(stepper) == 1 ? named.total : NULL;
    if (named.count == 0 && !total)
        return NULL;
    add_definitions(stepper->description, &named);
    Pool *pool = monitors->reasons = monitors->reasons ? monitors->reasons : pool_new();
    GString *text = pool_text(pool);
    g_autoptr(GArray) values = ARRAY_OF(Value);
    FOR_INDEX (i, named.count) {
        values->len = 0;
        stepper->values_of(stepper, named.fluents[i], values);
        FOR_INDEX (j, values->len)
            ground_print_atom(monitors->signature, named.fluents[i], AT(values, Value, j),
                              g_string_append(text, j   ? " or "
                                                    : i ? "; "
                                                        : ""));
        const Origin *origin = stepper->origin(stepper, named.fluents[i]);
        g_string_append(text, origin ? origin_words(pool, origin) : "");
    }
    if (total)
        append_total(monitors, bound, total, text);
    return text->len ? text->str : NULL;
}

int64_t rule_line(const Monitors *monitors, const BoundMonitor *bound) {
    if (monitors->last_line == 0 || bound->turned_at > 0)
        return bound->turned_at;
    Named named;
    name_fluents(monitors, bound, &named);
    const Origin *latest = NULL;
    FOR_INDEX (i, named.count) {
        const Origin *origin = monitors->stepper->origin(monitors->stepper, named.fluents[i]);
        named.has_others |= !origin;
        // A file is put in time order, so a later row may have a smaller line.
        if (origin && origin->line > 0 &&
            (!latest || origin->time > latest->time ||
             (origin->time == latest->time && origin->line > latest->line)))
            latest = origin;
    }
    return named.has_others ? monitors->last_line : latest ? latest->line : 0;
}
