// Results as JSON objects.
#include "report/check.h"

// A lasso's last event leads from its last state back to the state `loop`.
static json_t *json_of_trace(const Description *description, const Trace *trace) {
    json_t *states = json_array();
    json_t *actions = json_array();
    FOR_INDEX (step, trace->length + 1) {
        if (step < trace->length || trace->loop >= trace->length)
            json_array_append_new(states, json_of_state(description, trace_step(trace, step)));
        if (step < trace->length)
            json_array_append_new(actions, json_of_event(description, trace_step(trace, step)));
    }
    return json_pack("{sososo*}", "states", states, "actions", actions, "loop",
                     trace->loop == NO_INDEX ? NULL : json_integer(trace->loop));
}

// NULL if there are none.
static json_t *json_of_bindings(const Values *values, const GArray *bindings) {
    json_t *object = bindings->len ? json_object() : NULL;
    FOR_VALUE (NamedValue, binding, bindings)
        json_object_set_new(object, binding.name, json_of_value(values, binding.value));
    return object;
}

// NULL if there are none.
static json_t *json_of_rows(const GArray *rows) {
    json_t *object = rows->len ? json_object() : NULL;
    FOR_VALUE (Row, row, rows)
        json_object_set_new(object, row.values, json_string(verdict_name(row.verdict)));
    return object;
}

// NULL if no sort is open.
static json_t *json_of_population(const Signature *signature) {
    json_t *object = signature->open_sort ? json_object() : NULL;
    FOR_EACH (const Sort, sort, signature->sorts) {
        if (sort->stand_ins)
            json_object_set_new(object, sort->name, json_integer(sort->stand_ins));
    }
    return object;
}

// json_object_set_new adds no key for a NULL value.
static json_t *json_of_strings(const GPtrArray *strings) {
    json_t *array = json_array();
    FOR_EACH (const char, string, strings)
        json_array_append_new(array, json_string(string));
    return array;
}

void check_json_entry(GString *out, const Description *description, const Result *result) {
    const Values *values = description->signature->reader.values;
    json_t *entry = json_pack(
        "{sssssssbss}", "label", result->question->label, "kind",
        question_is_property(result->question) || result->question->claims_solution ? "property"
                                                                                    : "query",
        "verdict", verdict_name(result->verdict), "ok", result->ok, "engine",
        engine_names[result->engine]);
    if (result->length != NO_INDEX)
        json_object_set_new(entry, "length", json_integer(result->length));
    if (result->count)
        json_object_set_new(entry, "count", json_of_count(result->count));
    if (result->verdict == VERDICT_HOLDS || result->verdict == VERDICT_NO_SOLUTION ||
        (result->verdict == VERDICT_SOLUTION && result->answers))
        json_object_set_new(entry, "bound",
                            result->longest == UNBOUNDED ? json_null()
                                                         : json_integer(result->longest));
    json_object_set_new(entry, "population", json_of_population(description->signature));
    json_t *traces = json_array();
    FOR_EACH (const Trace, trace, result->traces)
        json_array_append_new(traces, json_of_trace(description, trace));
    json_object_set_new(entry, "traces", traces);
    json_object_set_new(entry, "bindings", json_of_bindings(values, result->bindings));
    json_object_set_new(entry, "by", json_of_rows(result->rows));
    if (result->verdict == VERDICT_UNKNOWN && result->cleared > 0)
        json_object_set_new(entry, "searched", json_integer(result->cleared - 1));
    if (result->answers)
        json_object_set_new(
            entry, "answers",
            json_of_answers(values, result->question->find->variables, result->answers));
    if (result->dead_end)
        json_object_set_new(entry, "dead_end", json_of_trace(description, result->dead_end));
    if (result->conflict)
        json_object_set_new(entry, "conflict", json_of_conflict(result->conflict));
    if (result->strengthening)
        json_object_set_new(entry, "strengthening",
                            json_pack("{soso}", "lemmas",
                                      json_of_strings(result->strengthening->lemmas), "variables",
                                      json_of_strings(result->strengthening->variables)));
    if (result->remark)
        json_object_set_new(entry, "remark", json_string(result->remark));
    json_append(out, entry);
}
