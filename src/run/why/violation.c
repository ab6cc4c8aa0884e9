// The short reason for a violation. It reads fluents only with `values_of`, which may be called in
// the middle of a step.
#include "run/why.h"

enum { MOST_FLUENTS = 6 };

typedef struct {
    Pool *pool;
    Stepper *stepper;
    const Bindings *bindings;
    GHashTable *stated; // of Ground
    GString *facts;
} Reading;

static void state_fluent(Reading *reading, Ground fluent, const GArray *values) {
    const Signature *signature = reading->stepper->description->signature;
    if (!g_hash_table_add(reading->stated, POOL_INIT(reading->pool, Ground, fluent.family,
                                                     fluent.arguments, fluent.index)))
        return;
    if (g_hash_table_size(reading->stated) > MOST_FLUENTS) {
        if (g_hash_table_size(reading->stated) == MOST_FLUENTS + 1)
            g_string_append(reading->facts, "; and others");
        return;
    }
    g_string_append(reading->facts, reading->facts->len > 0 ? "; " : "");
    FOR_INDEX (i, values->len)
        ground_print_atom(signature, fluent, AT(values, Value, i),
                          g_string_append(reading->facts, i ? " or " : ""));
    const Origin *origin = kind_is_simple(fluent.family->kind)
                               ? reading->stepper->origin(reading->stepper, fluent)
                               : NULL;
    if (origin)
        g_string_append(reading->facts, origin_words(reading->pool, origin));
}

// States each fluent in `expr` whose arguments are known. Returns the value of a term, if it has
// just one; else VALUE_UNDEFINED.
static Value read_fluents(Reading *reading, const Expr *expr) {
    const Signature *signature = reading->stepper->description->signature;
    Value *arguments = POOL_MANY(reading->pool, Value, expr->count);
    bool is_known = true;
    FOR_INDEX (i, expr->count) {
        arguments[i] = read_fluents(reading, expr->arguments[i]);
        is_known &= arguments[i] != VALUE_UNDEFINED;
    }
    if (!is_known || expr->free & ~reading->bindings->bound)
        return VALUE_UNDEFINED;
    if (expr->kind != EXPR_CONSTANT || kind_is_action(expr->family->kind))
        return expr->reads ? VALUE_UNDEFINED
                           : plain_value(signature->reader.values, expr, reading->bindings);
    Ground fluent = ground_find(signature, expr->family, arguments);
    if (!fluent.family)
        return VALUE_UNDEFINED;
    GArray *values = pool_array(reading->pool, sizeof(Value));
    reading->stepper->values_of(reading->stepper, fluent, values);
    state_fluent(reading, fluent, values);
    return values->len == 1 ? AT(values, Value, 0) : VALUE_UNDEFINED;
}

static void add_reason(GArray *reasons, const GString *text) {
    Reason reason = {0, text->str, NO_SPAN};
    if (text->len > 0)
        g_array_append_val(reasons, reason);
}

GArray *why_violated(Pool *pool, Stepper *stepper, const Monitor *monitor, const Value *values) {
    static const char *const words[] = {[MONITOR_ALWAYS] = "expected: ",
                                        [MONITOR_EVENTUALLY] = "expected in time: ",
                                        [MONITOR_NEVER] = "must not be: "};
    Bindings bindings = {0};
    FOR_INDEX (slot, monitor->instance_variables) {
        bindings.bound |= (Slots)1 << slot;
        bindings.of[slot] = values[slot];
    }
    GString *rule = g_string_append(pool_text(pool), words[monitor->mode]);
    expr_print(stepper->description->signature, monitor->formula, &bindings, rule);
    Reading reading = {pool, stepper, &bindings, pool_table(pool, ground_hash, ground_equal),
                       pool_text(pool)};
    read_fluents(&reading, monitor->formula);
    GArray *reasons = pool_array(pool, sizeof(Reason));
    add_reason(reasons, rule);
    add_reason(reasons, reading.facts);
    return reasons;
}
