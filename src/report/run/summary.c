#include "report/run/summary.h"

#include "report/common.h"

enum { VERDICT_COUNT = MONITOR_UNCERTAIN + 1 };

// Monitors that share a label are counted together.
typedef struct {
    const char *label;
    int64_t of[VERDICT_COUNT];
} Totals;

struct Summary {
    int64_t rows, skipped, errors;
    GPtrArray *totals;
    GHashTable *by_label;
};

static const MonitorVerdict order[VERDICT_COUNT] = {
    MONITOR_VIOLATED, MONITOR_UNCERTAIN, MONITOR_SATISFIED, MONITOR_BROKEN, MONITOR_PENDING};

Summary *summary_new(Pool *pool, const Description *description) {
    Summary *summary = POOL_INIT(pool, Summary, .totals = pool_list(pool),
                                 .by_label = pool_table(pool, g_str_hash, g_str_equal));
    FOR_EACH (const Monitor, monitor, description->monitors) {
        if (g_hash_table_contains(summary->by_label, monitor->label))
            continue;
        Totals *totals = POOL_INIT(pool, Totals, .label = monitor->label);
        g_hash_table_insert(summary->by_label, (char *)monitor->label, totals);
        list_add(summary->totals, totals);
    }
    return summary;
}

void summary_record(Summary *summary, const RunItem *item) {
    if (item->kind == ITEM_VERDICT) {
        Totals *totals = g_hash_table_lookup(summary->by_label, item->monitor->label);
        totals->of[item->verdict]++;
    } else if (item->kind == ITEM_END) {
        summary->rows = item->rows;
        summary->skipped = item->skipped;
    }
    summary->errors += item->kind == ITEM_FAILURE || item->kind == ITEM_REFUSAL;
}

static bool is_stated(const Totals *totals, MonitorVerdict verdict) {
    return verdict == MONITOR_VIOLATED || totals->of[verdict] > 0;
}

void summary_text(GString *out, const Summary *summary) {
    g_string_append_printf(out, "summary: %" G_GINT64_FORMAT " row%s, %" G_GINT64_FORMAT " skipped",
                           summary->rows, summary->rows == 1 ? "" : "s", summary->skipped);
    if (summary->errors > 0)
        g_string_append_printf(out, ", %" G_GINT64_FORMAT " error%s", summary->errors,
                               summary->errors == 1 ? "" : "s");
    FOR_EACH (const Totals, totals, summary->totals) {
        g_string_append_printf(out, "\n  %s:", totals->label);
        FOR_INDEX (i, VERDICT_COUNT) {
            if (is_stated(totals, order[i]))
                g_string_append_printf(out, "%s %" G_GINT64_FORMAT " %s", i ? "," : "",
                                       totals->of[order[i]], monitor_verdict_name(order[i]));
        }
    }
    g_string_append_c(out, '\n');
}

void summary_json(GString *out, const Summary *summary) {
    json_t *monitors = json_object();
    FOR_EACH (const Totals, totals, summary->totals) {
        json_t *counts = json_object();
        FOR_INDEX (i, VERDICT_COUNT) {
            if (is_stated(totals, order[i]))
                json_object_set_new(counts, monitor_verdict_name(order[i]),
                                    json_integer(totals->of[order[i]]));
        }
        json_object_set_new(monitors, totals->label, counts);
    }
    json_append(out, json_pack("{s{sIsIso*so}}", "summary", "rows", (json_int_t)summary->rows,
                               "skipped", (json_int_t)summary->skipped, "errors",
                               summary->errors > 0 ? json_integer(summary->errors) : NULL,
                               "monitors", monitors));
    g_string_append_c(out, '\n');
}
