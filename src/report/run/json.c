// One object a line. Events are the hot path, so they are written without building a JSON tree.
#include "base/append.h"
#include "report/run/run.h"

typedef struct {
    const Description *description;
    GString *out;

    char **keys; // by numbered constant, once it has been written
    Pool *pool;
} Encoding;

// Makes a JSON string of what `out` has after the quote at `start`.
static void end_string(GString *out, size_t start) {
    const char *end = out->str + start + 1;
    while (*end >= ' ' && *end <= '~' && *end != '"' && *end != '\\')
        end++;
    if (!*end) {
        g_string_append_c(out, '"');
        return;
    }
    json_t *string = json_string(out->str + start + 1);
    json_append(g_string_truncate(out, start), string);
}

static void append_key(Encoding *encoding, Ground constant, bool first) {
    GString *out = first ? encoding->out : append_text(encoding->out, ", ");
    char **key = constant.index == NO_INDEX ? NULL : &encoding->keys[constant.index];
    if (key && *key) {
        append_text(out, *key);
        return;
    }
    size_t start = out->len;
    ground_print(encoding->description->signature, constant, g_string_append_c(out, '"'));
    end_string(out, start);
    append_text(out, ": ");
    if (key)
        *key = pool_printf(encoding->pool, "%s", out->str + start);
}

static void append_value(Encoding *encoding, Value value, uint32_t place, uint32_t count) {
    const Values *values = encoding->description->signature->reader.values;
    if (count > 1)
        append_text(encoding->out, place ? ", " : "[");
    if (value == VALUE_TRUE || value == VALUE_FALSE) {
        append_text(encoding->out, value == VALUE_TRUE ? "true" : "false");
    } else if (value_is_integer(value)) {
        value_print(values, value, encoding->out);
    } else {
        size_t start = encoding->out->len;
        g_string_append_c(encoding->out, '"');
        if (value_symbol(values, value)->arity == 0)
            append_text(encoding->out, value_symbol(values, value)->name);
        else
            value_print(values, value, encoding->out);
        end_string(encoding->out, start);
    }
    if (count > 1 && place + 1 == count)
        g_string_append_c(encoding->out, ']');
}

static void append_fluents(Encoding *encoding, const GArray *fluents) {
    FOR_INDEX (i, fluents->len) {
        const FluentValues *fluent = &AT(fluents, FluentValues, i);
        append_key(encoding, fluent->constant, i == 0);
        FOR_INDEX (place, fluent->count)
            append_value(encoding, fluent_value(fluent, place), place, fluent->count);
    }
}

static void append_actions(Encoding *encoding, const GArray *occurrences) {
    bool first = true;
    for (uint32_t start = 0, end = 0; start < occurrences->len; start = end) {
        Ground action = AT(occurrences, Fact, start).constant;
        while (end < occurrences->len &&
               ground_equal(&AT(occurrences, Fact, end).constant, &action))
            end++;
        if (action.family->is_label && !display_shows(&encoding->description->display, action))
            continue;
        append_key(encoding, action, first);
        first = false;
        FOR_INDEX (i, end - start)
            append_value(encoding, AT(occurrences, Fact, start + i).value, i, end - start);
    }
}

static void append_field(GString *out, const char *name, json_t *value) {
    append_text(append_text(append_text(out, ", \""), name), "\": ");
    json_append(out, value);
}

static void append_start(Encoding *encoding, const GArray *fluents) {
    append_text(encoding->out, "{\"state\": {");
    append_fluents(encoding, fluents);
    append_text(encoding->out, "}}\n");
}

static void append_change(Encoding *encoding, const RunItem *item) {
    GString *out = encoding->out;
    if (item->kind == ITEM_OBSERVATION) {
        append_field(out, "observed", json_string(item->text));
        append_text(out, ", \"changed\": {");
    } else {
        append_text(out, ", \"actions\": {");
        append_actions(encoding, item->occurrences);
        append_text(out, "}, \"changed\": {");
    }
    append_fluents(encoding, item->fluents);
    g_string_append_c(out, '}');
    if (item->monitor)
        append_field(out, "repair", json_string(item->monitor->label));
    if (item->by_timer)
        append_text(out, ", \"timer\": true");
}

static void append_verdict(Encoding *encoding, const RunItem *item) {
    const Monitor *monitor = item->monitor;
    json_t *bindings = json_object();
    FOR_INDEX (slot, monitor->instance_variables)
        json_object_set_new(
            bindings, ((const Variable *)monitor->variables->pdata[slot])->name,
            json_of_value(encoding->description->signature->reader.values, item->bindings[slot]));
    append_field(encoding->out, item->kind == ITEM_VERDICT ? "monitor" : "unrepaired",
                 json_string(monitor->label));
    if (item->kind == ITEM_VERDICT)
        append_field(encoding->out, "verdict", json_string(monitor_verdict_name(item->verdict)));
    append_field(encoding->out, "bindings", bindings);
    if (item->line)
        append_field(encoding->out, "line", json_integer(item->line));
}

static void append_breaches(Encoding *encoding, const RunItem *item) {
    GString *out = append_text(encoding->out, ", \"norms\": [");
    FOR_INDEX (i, item->breaches->len) {
        const Breach *breach = &AT(item->breaches, Breach, i);
        size_t start = append_text(out, i ? ", {\"act\": " : "{\"act\": ")->len;
        end_string(append_text(g_string_append_c(out, '"'), breach->act), start);
        append_text(out, ", \"by\": ");
        if (breach->agent == VALUE_UNDEFINED)
            append_text(out, "null");
        else
            append_value(encoding, breach->agent, 0, 1);
        append_text(append_text(out, ", \"verdict\": \""), norm_verdict_name(breach->verdict));
        append_text(out, breach->is_uncertain ? "\", \"uncertain\": true}" : "\"}");
    }
    g_string_append_c(out, ']');
    if (item->line)
        append_field(out, "line", json_integer(item->line));
}

static void append_which(Encoding *encoding, const RunItem *item) {
    const Values *values = encoding->description->signature->reader.values;
    append_field(encoding->out, "which", json_string(item->text));
    append_field(encoding->out, "answers", json_of_answers(values, item->variables, item->answers));
    if (item->possible->len > 0)
        append_field(encoding->out, "possible",
                     json_of_answers(values, item->variables, item->possible));
}

static void append_remark(GString *out, const RunItem *item) {
    append_field(out, item->kind == ITEM_ANSWER ? "why" : "error", json_string(item->text));
    if (item->place.source)
        append_field(out, "line", json_integer((json_int_t)span_position(item->place).line));
    else if (item->line)
        append_field(out, "line", json_integer(item->line));
    if (item->conflict)
        append_field(out, "conflict", json_of_conflict(item->conflict));
    if (!item->reasons)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    prose_reasons(text, item->reasons, 0);
    append_field(out, "explanation", json_string(text->str));
}

static void encode_item(const RunItem *item, void *context) {
    Encoding *encoding = context;
    RunItemKind kind = item->kind;
    if (kind == ITEM_START)
        append_start(encoding, item->fluents);
    if (kind == ITEM_START || kind == ITEM_RESUMPTION || kind == ITEM_EXPECTATION ||
        kind == ITEM_END)
        return;
    append_text(encoding->out, item->on_clock ? "{\"time\": \"" : "{\"time\": ");
    time_print(encoding->out, item->time, item->on_clock, 0);
    if (item->on_clock)
        g_string_append_c(encoding->out, '"');
    if (kind == ITEM_TRANSITION || kind == ITEM_OBSERVATION)
        append_change(encoding, item);
    else if (kind == ITEM_VERDICT || kind == ITEM_NO_REPAIR)
        append_verdict(encoding, item);
    else if (kind == ITEM_ANSWERS)
        append_which(encoding, item);
    else if (kind != ITEM_BREACHES)
        append_remark(encoding->out, item);
    if (item->breaches)
        append_breaches(encoding, item);
    append_text(encoding->out, "}\n");
}

RunReport run_report_json(Pool *pool, const Description *description, GString *out) {
    char **keys = POOL_MANY(pool, char *, constant_count(description->signature));
    return (RunReport){encode_item, POOL_INIT(pool, Encoding, description, out, keys, pool)};
}
