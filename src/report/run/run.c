#include "report/run/run.h"

void append_instance(GString *out, const Signature *signature, const RunItem *item) {
    const Monitor *monitor = item->monitor;
    g_string_append(out, monitor->label);
    FOR_INDEX (slot, monitor->instance_variables) {
        g_string_append_printf(out, "%s%s=", slot ? ", " : " (",
                               ((const Variable *)monitor->variables->pdata[slot])->name);
        value_print(signature->reader.values, item->bindings[slot], out);
    }
    g_string_append(out, monitor->instance_variables ? ")" : "");
}

void append_time(GString *out, int64_t time, int width) {
    char text[24];
    char *end = text + sizeof text;
    char *start = end;
    for (int64_t rest = ABS(time); rest > 0 || start == end; rest /= 10)
        *--start = (char)('0' + rest % 10);
    if (time < 0)
        *--start = '-';
    while (end - start < width)
        *--start = ' ';
    g_string_append_len(out, start, end - start);
}
