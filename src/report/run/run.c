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

void append_finding(GString *out, const Signature *signature, const RunItem *item) {
    append_instance(out, signature, item);
    g_string_append_printf(out, ": %s at time ", monitor_verdict_name(item->verdict));
    time_print(out, item->time, item->on_clock, 0);
    if (item->line)
        g_string_append_printf(out, ", line %" G_GINT64_FORMAT, item->line);
}
