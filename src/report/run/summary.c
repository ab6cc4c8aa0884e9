#include "report/run/summary.h"

#include "report/common.h"

enum { VERDICT_COUNT = MONITOR_UNCERTAIN + 1 };

// Monitors that share a label are counted together.
typedef struct {
    const char *label;
    int64_t of[VERDICT_COUNT];
} Totals;

// So are the norms of one action.
typedef struct {
    const char *action;
    int64_t of[NORM_VERDICT_COUNT], uncertain;
} NormTotals;

struct Summary {
    int64_t rows, skipped, errors;
    GPtrArray *totals;
    GHashTable *by_label;
    GPtrArray *norm_totals;
    GHashTable *by_action;
};

static const MonitorVerdict order[VERDICT_COUNT] = {
    MONITOR_VIOLATED, MONITOR_UNCERTAIN, MONITOR_SATISFIED, MONITOR_BROKEN, MONITOR_PENDING};

Summary *summary_new(Pool *pool, const Description *description) {
    Summary *summary = POOL_INIT(pool, Summary, .totals = pool_list(pool),
                                 .by_label = pool_table(pool, g_str_hash, g_str_equal),
                                 .norm_totals = pool_list(pool),
                                 .by_action = pool_table(pool, g_str_hash, g_str_equal));
    FOR_EACH (const Norm, norm, description->signature->norms) {
        const char *action = norm_family(norm)->name;
        if (g_hash_table_contains(summary->by_action, action))
            continue;
        NormTotals *totals = POOL_INIT(pool, NormTotals, .action = action);
        g_hash_table_insert(summary->by_action, (char *)action, totals);
        list_add(summary->norm_totals, totals);
    }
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
    } else if (item->breaches) {
        FOR_ELEMENT (const Breach, breach, item->breaches) {
            NormTotals *totals =
                g_hash_table_lookup(summary->by_action, norm_family(breach->norm)->name);
            ++*(breach->is_uncertain ? &totals->uncertain : &totals->of[breach->verdict]);
        }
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
    FOR_EACH (const NormTotals, totals, summary->norm_totals) {
        g_string_append_printf(out, "\n  norm %s:", totals->action);
        FOR_INDEX (verdict, NORM_VERDICT_COUNT)
            g_string_append_printf(out, "%s %" G_GINT64_FORMAT " %s", verdict ? "," : "",
                                   totals->of[verdict], norm_verdict_name(verdict));
        if (totals->uncertain > 0)
            g_string_append_printf(out, ", %" G_GINT64_FORMAT " uncertain", totals->uncertain);
    }
    g_string_append_c(out, '\n');
}

// NULL if there is no norm.
static json_t *json_of_norms(const Summary *summary) {
    json_t *norms = summary->norm_totals->len > 0 ? json_object() : NULL;
    FOR_EACH (const NormTotals, totals, summary->norm_totals) {
        json_t *counts = json_object();
        FOR_INDEX (verdict, NORM_VERDICT_COUNT)
            json_object_set_new(counts, norm_verdict_name(verdict),
                                json_integer(totals->of[verdict]));
        if (totals->uncertain > 0)
            json_object_set_new(counts, "uncertain", json_integer(totals->uncertain));
        json_object_set_new(norms, totals->action, counts);
    }
    return norms;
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
    json_append(out, json_pack("{s{sIsIso*soso*}}", "summary", "rows", (json_int_t)summary->rows,
                               "skipped", (json_int_t)summary->skipped, "errors",
                               summary->errors > 0 ? json_integer(summary->errors) : NULL,
                               "monitors", monitors, "norms", json_of_norms(summary)));
    g_string_append_c(out, '\n');
}
