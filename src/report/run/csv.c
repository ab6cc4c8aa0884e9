// The maximal intervals of each shown fluent. A value holds from the stamp of the event that gives
// it up to, but not including, that of the event that ends it. A row is written when it is
// complete.
#include "report/run/cells.h"
#include "report/run/run.h"

typedef struct {
    Value only;    // VALUE_UNDEFINED if several are possible
    char *several; // their text
} Possible;

typedef struct {
    Ground constant; // first, as it is the key
    Possible value;
    Possible latest; // after the last line at the current time, if it `is_unsettled`
    int64_t since;
    bool has_start; // else it began before the report did, and gets no row
    bool is_unsettled;
} Interval;

typedef struct {
    const Signature *signature;
    GString *out;
    GHashTable *intervals; // the one that is open, for each fluent
    GPtrArray *unsettled;
    int64_t time;
    bool on_clock;
    Pool *pool;
    GHashTable *terms; // by sort: the texts of its fractions and compound terms
} IntervalTable;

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
    FOR_INDEX (position, sort->members->len) {
        Value member = sort_member(sort, position);
        if (!value_is_integer(member) && !is_name(values, member))
            g_hash_table_add(terms, pool_adopt(table->pool, value_text(values, member), g_free));
    }
    return terms;
}

// Whether an integer or a compound term of the sort is printed as this name is.
static bool has_namesake(IntervalTable *table, const Sort *sort, const char *name) {
    if (strpbrk(name, "(/"))
        return g_hash_table_contains(terms_of(table, sort), name);
    int64_t largest = table->signature->reader.values->largest_integer;
    const char *digits = name + (*name == '-');
    gint64 integer = 0;
    return g_ascii_isdigit(*digits) && (*digits != '0' || !name[1]) &&
           g_ascii_string_to_signed(name, 10, -largest, largest, &integer, NULL) &&
           sort_has(sort, value_of_integer(integer));
}

// A name keeps its quotes only where it could be taken for several values, or for another one.
static void append_value(IntervalTable *table, GString *out, Ground fluent, Value value) {
    const Values *values = table->signature->reader.values;
    const char *name = is_name(values, value) ? value_symbol(values, value)->name : "";
    if (*name && *name != '\'' && !strchr(name, '|') &&
        !has_namesake(table, ground_domain(table->signature, fluent), name))
        g_string_append(out, name);
    else
        value_print(values, value, out);
}

static void write_row(IntervalTable *table, const Interval *interval, bool is_last) {
    GString *out = table->out;
    size_t start = out->len;
    ground_print(table->signature, interval->constant, out);
    end_cell(out, start);
    start = out->len;
    if (interval->value.several)
        g_string_append(out, interval->value.several);
    else
        append_value(table, out, interval->constant, interval->value.only);
    end_cell(out, start);
    time_print(out, interval->since, table->on_clock, 0);
    g_string_append_c(out, ',');
    if (is_last)
        g_string_append(out, "inf");
    else
        time_print(out, table->time, table->on_clock, 0);
    g_string_append_c(out, '\n');
}

// A value that comes and goes within one time point is never in force, and has no interval.
static void settle(IntervalTable *table) {
    FOR_EACH (Interval, interval, table->unsettled) {
        interval->is_unsettled = false;
        if (interval->latest.only == interval->value.only &&
            g_strcmp0(interval->latest.several, interval->value.several) == 0)
            continue;
        if (interval->has_start)
            write_row(table, interval, false);
        g_free(interval->value.several);
        interval->value =
            (Possible){interval->latest.only, g_steal_pointer(&interval->latest.several)};
        interval->since = table->time;
        interval->has_start = true;
    }
    table->unsettled->len = 0;
}

static Possible possible_of(IntervalTable *table, const FluentValues *fluent) {
    if (fluent->count == 1)
        return (Possible){fluent->first, NULL};
    GString *text = g_string_new(NULL);
    FOR_INDEX (i, fluent->count)
        append_value(table, g_string_append(text, i ? "|" : ""), fluent->constant,
                     fluent_value(fluent, i));
    return (Possible){VALUE_UNDEFINED, g_string_free(text, FALSE)};
}

static void note_value(IntervalTable *table, const FluentValues *fluent, bool is_opening) {
    Interval *interval = g_hash_table_lookup(table->intervals, &fluent->constant);
    if (!interval) {
        interval = POOL_INIT(table->pool, Interval, ground_keep(table->pool, fluent->constant),
                             .value.only = is_opening ? VALUE_UNDEFINED : fluent->former);
        g_hash_table_add(table->intervals, interval);
    }
    if (!interval->is_unsettled)
        list_add(table->unsettled, interval);
    interval->is_unsettled = true;
    g_free(interval->latest.several);
    interval->latest = possible_of(table, fluent);
}

static int compare_intervals(gconstpointer left, gconstpointer right, gpointer signature) {
    return compare_grounds(*(const Interval *const *)left, *(const Interval *const *)right,
                           signature);
}

static void close_all(IntervalTable *table) {
    settle(table);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    FOR_KEY (const Interval, interval, table->intervals) {
        if (interval->has_start)
            list_add(open, interval);
    }
    g_ptr_array_sort_with_data(open, compare_intervals, (Signature *)table->signature);
    FOR_EACH (const Interval, interval, open)
        write_row(table, interval, true);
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
    bool is_opening = item->kind == ITEM_START || item->kind == ITEM_RESUMPTION;
    if (is_opening)
        g_string_append(table->out, "fluent,value,from,to\n");
    else if (item->time > table->time)
        settle(table);
    table->time = item->time;
    FOR_INDEX (i, item->fluents->len)
        note_value(table, &AT(item->fluents, FluentValues, i), is_opening);
}

static void free_texts(void *data) {
    Interval *interval = data;
    g_free(interval->value.several);
    g_free(interval->latest.several);
}

RunReport run_report_csv(Pool *pool, const Description *description, GString *out) {
    // The intervals are in a pool of their own, which must outlast the table.
    Pool *own = pool_adopt(pool, pool_new(), (GDestroyNotify)pool_free);
    GHashTable *intervals = g_hash_table_new_full(ground_hash, ground_equal, free_texts, NULL);
    return (RunReport){
        record,
        POOL_INIT(pool, IntervalTable, .signature = description->signature, .out = out,
                  .intervals = pool_adopt(pool, intervals, (GDestroyNotify)g_hash_table_unref),
                  .unsettled = pool_list(pool), .pool = own,
                  .terms = pool_table(pool, NULL, NULL))};
}
