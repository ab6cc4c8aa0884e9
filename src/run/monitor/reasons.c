#include "run/monitor/reasons.h"

enum { MOST_FLUENTS = 4 };

// The first few fluents that a rule names outright.
typedef struct {
    Ground fluents[MOST_FLUENTS];
    Value arguments[MOST_FLUENTS][MOST_ARGUMENTS];
    uint32_t count;
    bool has_others;
} Named;

static void add_fluents(const Signature *signature, const Expr *expr, const Bindings *bindings,
                        Named *named) {
    FOR_INDEX (i, expr->reads & READS_FLUENT ? expr->count : 0)
        add_fluents(signature, expr->arguments[i], bindings, named);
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
    named->has_others |= !fluent.family;
    FOR_INDEX (i, fluent.family ? named->count : 0) {
        if (ground_equal(&named->fluents[i], &fluent))
            return;
    }
    if (fluent.family)
        named->fluents[named->count++] = fluent;
}

static void name_fluents(const Monitors *monitors, const BoundMonitor *bound, Named *named) {
    Bindings bindings;
    binding_key_spread(&bound->key, &bindings);
    named->count = 0;
    named->has_others = false;
    add_fluents(monitors->signature, bound->plan->monitor->formula, &bindings, named);
}

const char *rule_reason(Monitors *monitors, const BoundMonitor *bound) {
    Stepper *stepper = monitors->stepper;
    if (!monitors->outset.wants_reasons)
        return NULL;
    Named named;
    name_fluents(monitors, bound, &named);
    if (named.count == 0)
        return NULL;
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
    return text->str;
}

int64_t rule_line(const Monitors *monitors, const BoundMonitor *bound) {
    if (monitors->last_line == 0)
        return 0;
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
