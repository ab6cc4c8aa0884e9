#include "run/monitor/reasons.h"

#include "run/facts.h"

static void name_fluents(const Monitors *monitors, const BoundMonitor *bound, Facts *named) {
    Bindings bindings = binding_key_spread(&bound->key);
    facts_init(named);
    facts_add(named, monitors->signature, bound->plan->monitor->formula, &bindings);
}

// No event sets a defined fluent, so its reason is in the fluents that its laws read.
static void add_definitions(const Description *description, Facts *named) {
    FOR_INDEX (i, named->count) {
        if (kind_is_simple(named->fluents[i].family->kind))
            continue;
        FOR_EACH (const Law, law, description->laws) {
            Bindings bindings;
            if (law_bind_head(description->signature, law, named->fluents[i], &bindings))
                facts_add(named, description->signature, law->body, &bindings);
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
    Facts named;
    name_fluents(monitors, bound, &named);
    const Expr *total = stepper->state_count(stepper) == 1 ? named.total : NULL;
    if (named.count == 0 && !total)
        return NULL;
    add_definitions(stepper->description, &named);
    Pool *pool = monitors->reasons = monitors->reasons ? monitors->reasons : pool_new();
    GString *text = pool_text(pool);
    FOR_INDEX (i, named.count) {
        fluent_print(stepper, named.fluents[i], g_string_append(text, i ? "; " : ""));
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
    Facts named;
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
