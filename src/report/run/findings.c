// CSV for `--only violations`: a row for each violated or uncertain verdict, each breach of a norm,
// and each error.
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

static void end_row(GString *out, const RunItem *item) {
    int64_t line = item->place.source ? (int64_t)span_position(item->place).line : item->line;
    if (line)
        g_string_append_printf(out, "%" G_GINT64_FORMAT, line);
    time_print(g_string_append_c(out, ','), item->time, item->on_clock, 0);
    g_string_append_c(out, '\n');
}

static void record(const RunItem *item, void *context) {
    const FindingTable *table = context;
    GString *out = table->out;
    if (is_finding(item)) {
        append_cell(out, item->monitor->label);
        append_cell(out, monitor_verdict_name(item->verdict));
        append_bindings(table, item);
        end_row(out, item);
    } else if (item->kind == ITEM_FAILURE || item->kind == ITEM_REFUSAL) {
        append_cell(g_string_append(out, ",error,"), item->text);
        end_row(out, item);
    } else if (item->breaches) {
        FOR_ELEMENT (const Breach, breach, item->breaches) {
            append_cell(out, norm_family(breach->norm)->name);
            g_string_append_printf(out, "%s%s,", breach->is_uncertain ? "perhaps " : "",
                                   norm_verdict_name(breach->verdict));
            append_cell(out, breach->act);
            end_row(out, item);
        }
    }
}

RunReport run_report_findings(Pool *pool, const Description *description, GString *out) {
    g_string_append(out, "monitor,verdict,detail,line,time\n");
    return (RunReport){record,
                       POOL_INIT(pool, FindingTable, description->signature->reader.values, out)};
}
