// The JSON forms that several reports share. Each returns a new reference.
#include "report/common.h"

static void release(void *json) {
    json_decref(json);
}

json_t *pool_json(Pool *pool, json_t *json) {
    return pool_adopt(pool, json, release);
}

json_t *json_of_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *json_of_value(const Values *values, Value value) {
    if (value_is_integer(value))
        return json_integer(value_integer(value));
    if (value == VALUE_TRUE || value == VALUE_FALSE)
        return json_boolean(value == VALUE_TRUE);
    g_autofree char *text = value_label(values, value);
    return json_string(text);
}

json_t *json_of_count(const char *decimal) {
    guint64 count = 0;
    return g_ascii_string_to_unsigned(decimal, 10, 0, UINT64_C(1) << 53, &count, NULL)
               ? json_integer((json_int_t)count)
               : json_string(decimal);
}

static json_t *json_of_constants(const Description *description, const uint32_t *positions,
                                 bool actions) {
    const Signature *signature = description->signature;
    json_t *object = json_object();
    FOR_INDEX (index, constant_count(signature)) {
        if (actions ? !action_is_listed(description, index, positions[index], false)
                    : !fluent_is_shown(description, index))
            continue;
        g_autofree char *key = constant_text(signature, index);
        json_object_set_new(
            object, key,
            json_of_value(signature->reader.values,
                          sort_member(constant_at(signature, index)->domain, positions[index])));
    }
    return object;
}

json_t *json_of_state(const Description *description, const uint32_t *positions) {
    return json_of_constants(description, positions, false);
}
json_t *json_of_event(const Description *description, const uint32_t *positions) {
    return json_of_constants(description, positions, true);
}

// Facts of a narrative's state have no place in a file, so only the text report has them.
json_t *json_of_conflict(const Conflict *conflict) {
    static const char *const kinds[] = {"condition", "law", "no_cause"};
    json_t *parts = json_array();
    FOR_VALUE (ConflictPart, part, conflict->parts) {
        if (part.span.source)
            json_array_append_new(parts,
                                  json_pack("{sssIssss}", "file", part.span.source->name, "line",
                                            (json_int_t)span_position(part.span).line, "kind",
                                            kinds[part.kind], "text", part.text));
    }
    return parts;
}

static int take_bytes(const char *bytes, size_t length, void *out) {
    g_string_append_len(out, bytes, (gssize)length);
    return 0;
}

void json_append(GString *out, json_t *json) {

    json_dump_callback(json, take_bytes, out, JSON_ENCODE_ANY);
    json_decref(json);
}
