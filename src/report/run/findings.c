// CSV for `--only violations`: a row for each violated or uncertain verdict, and for each error.
#include "report/run/cells.h"
#include "report/run/run.h"

typedef struct {
    const Values *values;
    GString *out;
} FindingTable;

static void append_bindings(const FindingTable *table, const RunItem *item) {
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_INDEX (slot, item->monitor->instance_variables) {
        const Variable *variable = item->monitor->variables->pdata[slot];
        g_string_append_printf(text, "%s%s=", slot ? ", " : "", variable->name);
        value_print(table->values, item->bindings[slot], text);
    }
    append_cell(table->out, text->str);
}

static void record(const RunItem *item, void *context) {
    const FindingTable *table = context;
    GString *out = table->out;
    if (is_finding(item)) {
        append_cell(out, item->monitor->label);
        append_cell(out, monitor_verdict_name(item->verdict));
        append_bindings(table, item);
    } else if (item->kind == ITEM_FAILURE || item->kind == ITEM_REFUSAL) {
        append_cell(g_string_append(out, ",error,"), item->text);
    } else {
        return;
    }
    int64_t line = item->place.source ? (int64_t)span_position(item->place).line : item->line;
    if (line)
        g_string_append_printf(out, "%" G_GINT64_FORMAT, line);
    time_print(g_string_append_c(out, ','), item->time, item->on_clock, 0);
    g_string_append_c(out, '\n');
}

RunReport run_report_findings(Pool *pool, const Description *description, GString *out) {
    g_string_append(out, "monitor,verdict,detail,line,time\n");
    return (RunReport){record,
                       POOL_INIT(pool, FindingTable, description->signature->reader.values, out)};
}
