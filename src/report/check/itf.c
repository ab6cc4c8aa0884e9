// Traces in the Informal Trace Format (Apalache's ADR-015). A fluent with arguments is one
// variable, a map. The format has no place for actions, so each state names in its "#meta" the
// event that led to it.
#include "report/check.h"

static json_t *itf_value(const Values *values, Value value) {
    if (!value_is_integer(value))
        return json_of_value(values, value);
    g_autofree char *digits = value_text(values, value);
    return json_pack("{ss}", "#bigint", digits);
}

static json_t *itf_key(const Values *values, Ground fluent) {
    if (fluent.family->arity == 1)
        return itf_value(values, fluent.arguments[0]);
    json_t *tuple = json_array();
    FOR_INDEX (i, fluent.family->arity)
        json_array_append_new(tuple, itf_value(values, fluent.arguments[i]));
    return json_pack("{so}", "#tup", tuple);
}

// NULL if none of the family's fluents is shown.
static json_t *itf_family(const Description *description, const Family *family,
                          const uint32_t *positions) {
    const Signature *signature = description->signature;
    const Values *values = signature->reader.values;
    json_t *pairs = NULL;
    FOR_VALUE (uint32_t, index, family->constants) {
        if (!fluent_is_shown(description, index))
            continue;
        json_t *value =
            itf_value(values, sort_member(constant_at(signature, index)->domain, positions[index]));
        if (family->arity == 0)
            return value;
        pairs = pairs ? pairs : json_array();
        json_array_append_new(
            pairs, json_pack("[oo]", itf_key(values, ground_at(signature, index)), value));
    }
    return pairs ? json_pack("{so}", "#map", pairs) : NULL;
}

static json_t *itf_event(const Description *description, const Trace *trace, uint32_t step) {
    g_autoptr(GString) text = g_string_new(NULL);
    prose_event(text, description, trace_step(trace, step), ", ");
    return json_string(text->str);
}

// The first state also gives the names of the variables.
static json_t *itf_state(const Description *description, const Trace *trace, uint32_t step,
                         json_t *names) {
    json_t *state = json_pack("{s{siso*}}", "#meta", "index", (int)step, "action",
                              step > 0 ? itf_event(description, trace, step - 1) : NULL);
    FOR_EACH (const Family, family, description->signature->families) {
        json_t *value = itf_family(description, family, trace_step(trace, step));
        if (!value)
            continue;
        g_autofree char *name = json_object_get(state, family->name)
                                    ? g_strdup_printf("%s/%u", family->name, family->arity)
                                    : g_strdup(family->name);
        json_object_set_new(state, name, value);
        if (step == 0)
            json_array_append_new(names, json_string(name));
    }
    return state;
}

// As in JSON, a lasso does not repeat the state that closes it.
void check_itf_entry(GString *out, const Description *description, const Result *result) {
    g_autoptr(GString) verdict = g_string_new(NULL);
    g_string_printf(verdict, "%s: ", result->question->label);
    check_text_verdict(verdict, description, result);
    prose_bindings(verdict, description->signature->reader.values, result->bindings);
    FOR_EACH (const Trace, trace, result->traces) {
        bool closes = trace->loop < trace->length;
        json_t *names = json_array();
        json_t *states = json_array();
        FOR_INDEX (step, trace->length + !closes)
            json_array_append_new(states, itf_state(description, trace, step, names));
        json_append(out, json_pack("{s{ssssso*}sososo*}", "#meta", "format", "ITF", "description",
                                   verdict->str, "loop-action",
                                   closes ? itf_event(description, trace, trace->length - 1) : NULL,
                                   "vars", names, "states", states, "loop",
                                   trace->loop == NO_INDEX ? NULL : json_integer(trace->loop)));
        g_string_append_c(out, '\n');
    }
}
