#include "report/run/run.h"

#include "base/append.h"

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

// An event mostly names one action, which needs no table.
static bool is_named(const GArray *named, const Fact *action, GHashTable **table) {
    if (named->len > 1 && !*table) {
        *table = g_hash_table_new(ground_hash, ground_equal);
        FOR_INDEX (i, named->len)
            g_hash_table_add(*table, &AT(named, Fact, i).constant);
    }
    return *table
               ? g_hash_table_contains(*table, &action->constant)
               : named->len == 1 && ground_equal(&AT(named, Fact, 0).constant, &action->constant);
}

void append_triggered(GString *out, const Description *description, const RunItem *item,
                      const char *lead) {
    const Signature *signature = description->signature;
    g_autoptr(GHashTable) named = NULL;
    uint32_t unnamed = 0;
    FOR_ELEMENT (const Fact, action, item->occurrences) {
        if (is_named(item->named, action, &named) ||
            action->value == ground_null(signature, action->constant) ||
            !display_shows(&description->display, action->constant))
            continue;
        g_string_append(g_string_append(out, unnamed++ ? ", " : lead), action->certain ? "" : "?");
        ground_print_atom(signature, action->constant, action->value, out);
    }
}

void append_finding(GString *out, const Signature *signature, const RunItem *item) {
    append_instance(out, signature, item);
    g_string_append_printf(out, ": %s at time ", monitor_verdict_name(item->verdict));
    time_print(out, item->time, item->on_clock, 0);
    if (item->line)
        g_string_append_printf(out, ", line %" G_GINT64_FORMAT, item->line);
}

void append_breach(GString *out, const RunItem *item, const Breach *breach) {
    size_t first = strcspn(breach->text, "\n");
    g_string_append(g_string_append_len(out, breach->text, (gssize)first), ", at time ");
    time_print(out, item->time, item->on_clock, 0);
    if (item->line)
        g_string_append_printf(out, ", line %" G_GINT64_FORMAT, item->line);
    g_string_append(out, breach->text + first);
}

void append_lines(GString *out, const char *text, int indent) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        append_spaces(out, (size_t)indent);
        g_string_append_c(append_bytes(out, text, length), '\n');
        text += length + (text[length] != '\0');
    }
}

void append_answers(GString *out, const Signature *signature, const RunItem *item, int indent) {
    const Values *values = signature->reader.values;
    bool is_open = item->possible->len > 0;
    if (item->variables->len == 0 || item->answers->len + item->possible->len == 0) {
        append_lines(out,
                     item->answers->len > 0 ? "it holds"
                     : is_open              ? "it holds in only some of the possible states"
                                            : "there is no answer",
                     indent);
        return;
    }
    if (item->answers->len > 0)
        prose_answers(out, values, item->variables, item->answers, indent);
    if (!is_open)
        return;
    append_lines(out, "in only some of the possible states:", indent);
    prose_answers(out, values, item->variables, item->possible, indent + 2);
}
