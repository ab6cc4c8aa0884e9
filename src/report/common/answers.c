// The answers of `find` and `which`, as JSON and as a table.
#include "report/common.h"

json_t *json_of_answers(const Values *values, const GPtrArray *variables,
                        const GPtrArray *answers) {
    json_t *list = json_array();
    FOR_EACH (const Value, answer, answers) {
        json_t *object = json_object();
        FOR_EACH (const Variable, variable, variables)
            json_object_set_new(object, variable->name,
                                json_of_value(values, answer[variable->slot]));
        json_array_append_new(list, object);
    }
    return list;
}

void prose_answers(GString *out, const Values *values, const GPtrArray *variables,
                   const GPtrArray *answers, int indent) {
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const Variable, variable, variables)
        list_add(cells, g_strdup(variable->name));
    FOR_EACH (const Value, answer, answers) {
        FOR_EACH (const Variable, variable, variables)
            list_add(cells, value_text(values, answer[variable->slot]));
    }
    glong widths[SLOT_COUNT] = {0};
    FOR_INDEX (i, cells->len)
        widths[i % variables->len] =
            MAX(widths[i % variables->len], g_utf8_strlen(cells->pdata[i], -1));
    int gap = indent;
    FOR_INDEX (i, cells->len) {
        const char *cell = cells->pdata[i];
        bool ends_row = (i + 1) % variables->len == 0;
        g_string_append_printf(out, "%*s%s%s", gap, "", cell, ends_row ? "\n" : "");
        gap = ends_row ? indent : (int)(widths[i % variables->len] - g_utf8_strlen(cell, -1)) + 2;
    }
}
