// The maximal intervals of each shown fluent. A value holds from the stamp of the event that gives
// it up to, but not including, that of the event that ends it. A row is written when it is
// complete.
#include "report/run/run.h"

typedef struct {
    Ground constant; // first, as it is the key
    char *value;
    int64_t since;
    char *latest; // its value after the last line at the current time, if that has changed
} Interval;

typedef struct {
    const Signature *signature;
    GString *out;
    GHashTable *intervals; // the one that is open, for each fluent
    GPtrArray *unsettled;
    int64_t time;
    bool on_clock;
    Pool *pool;
    GHashTable *terms; // by sort: the texts of its numbers and compound terms
} IntervalTable;

// A spreadsheet would run a cell that starts like a formula, so such text gets a leading
// apostrophe.
void append_cell(GString *out, const char *text) {
    bool is_number =
        g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, NULL, NULL) && text[0] != '+';
    g_autoptr(GString) cell =
        g_string_new(text[0] && strchr("=+-@\t\r", text[0]) && !is_number ? "'" : "");
    g_string_replace(g_string_append(cell, text), "\"", "\"\"", 0);
    const char *quote = strpbrk(cell->str, ",\";\r\n") ? "\"" : "";
    g_string_append_printf(out, "%s%s%s,", quote, cell->str, quote);
}

static void close_interval(IntervalTable *table, Interval *interval, bool is_last) {
    g_autoptr(GString) name = g_string_new(NULL);
    ground_print(table->signature, interval->constant, name);
    append_cell(table->out, name->str);
    append_cell(table->out, interval->value);
    time_print(table->out, interval->since, table->on_clock, 0);
    g_string_append_c(table->out, ',');
    if (is_last)
        g_string_append(table->out, "inf");
    else
        time_print(table->out, table->time, table->on_clock, 0);
    g_string_append_c(table->out, '\n');
    g_clear_pointer(&interval->value, g_free);
}

// A value that comes and goes within one time point is never in force, and has no interval.
static void settle(IntervalTable *table) {
    FOR_EACH (Interval, interval, table->unsettled) {
        g_autofree char *value = g_steal_pointer(&interval->latest);
        if (g_strcmp0(value, interval->value) == 0)
            continue;
        if (interval->value)
            close_interval(table, interval, false);
        interval->value = g_steal_pointer(&value);
        interval->since = table->time;
    }
    g_ptr_array_set_size(table->unsettled, 0);
}

static bool is_name(const Values *values, Value value) {
    return !value_is_integer(value) && value_symbol(values, value)->arity == 0;
}

static GHashTable *terms_of(IntervalTable *table, const Sort *sort) {
    const Values *values = table->signature->reader.values;
    GHashTable *terms = g_hash_table_lookup(table->terms, sort);
    if (terms)
        return terms;
    terms = pool_table(table->pool, g_str_hash, g_str_equal);
    g_hash_table_insert(table->terms, (Sort *)sort, terms);
    FOR_INDEX (position, sort_size(sort)) {
        if (!is_name(values, sort_member(sort, position)))
            g_hash_table_add(
                terms,
                pool_adopt(table->pool, value_text(values, sort_member(sort, position)), g_free));
    }
    return terms;
}

// A name keeps its quotes only where it could be taken for several values, or for another one.
static void append_value(IntervalTable *table, GString *out, const Sort *sort, Value value) {
    const Values *values = table->signature->reader.values;
    const char *name = is_name(values, value) ? value_symbol(values, value)->name : "";
    if (*name && *name != '\'' && !strchr(name, '|') &&
        !((g_ascii_isdigit(*name) || strpbrk(name, "-(")) &&
          g_hash_table_contains(terms_of(table, sort), name)))
        g_string_append(out, name);
    else
        value_print(values, value, out);
}

static void note_value(IntervalTable *table, const FluentValues *fluent) {
    Interval *interval = g_hash_table_lookup(table->intervals, &fluent->constant);
    if (!interval) {
        interval = POOL_NEW(table->pool, Interval);
        interval->constant = ground_keep(table->pool, fluent->constant);
        g_hash_table_add(table->intervals, interval);
    }
    GString *text = g_string_new(NULL);
    FOR_INDEX (i, fluent->count)
        append_value(table, g_string_append(text, i ? "|" : ""),
                     ground_domain(table->signature, fluent->constant), fluent_value(fluent, i));
    if (!interval->latest)
        list_add(table->unsettled, interval);
    g_free(interval->latest);
    interval->latest = g_string_free(text, FALSE);
}

static void close_all(IntervalTable *table) {
    settle(table);
    GList *intervals = g_list_sort_with_data(g_hash_table_get_keys(table->intervals),
                                             compare_grounds, (Signature *)table->signature);
    for (const GList *link = intervals; link; link = link->next)
        close_interval(table, link->data, true);
    g_list_free(intervals);
}

static void record(const RunItem *item, void *context) {
    IntervalTable *table = context;
    // On a clock, the opening state holds from the first stamp.
    if (item->on_clock && !table->on_clock) {
        table->on_clock = true;
        table->time = item->outset;
    }
    if (item->kind == ITEM_END)
        close_all(table);
    if (!item->fluents)
        return;
    if (item->kind == ITEM_START || item->kind == ITEM_RESUMPTION)
        g_string_append(table->out, "fluent,value,from,to\n");
    else if (item->time > table->time)
        settle(table);
    table->time = item->time;
    FOR_INDEX (i, item->fluents->len)
        note_value(table, &AT(item->fluents, FluentValues, i));
}

static void free_interval(void *data) {
    Interval *interval = data;
    g_free(interval->value);
    g_free(interval->latest);
}

static void release(void *table) {
    g_hash_table_unref(((IntervalTable *)table)->intervals);
}

RunReport run_report_csv(Pool *pool, const Description *description, GString *out) {

    IntervalTable *table = POOL_NEW(pool, IntervalTable);
    // The intervals are in a pool of their own, which must outlast the table.
    Pool *own = pool_adopt(pool, pool_new(), (GDestroyNotify)pool_free);
    *table = (IntervalTable){description->signature,
                             out,
                             g_hash_table_new_full(ground_hash, ground_equal, free_interval, NULL),
                             pool_list(pool),
                             0,
                             false,
                             own,
                             pool_table(pool, NULL, NULL)};
    return (RunReport){record, pool_adopt(pool, table, release)};
}
