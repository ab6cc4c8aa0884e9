// The maximal intervals of each shown fluent. A value holds from the stamp of the event that gives
// it up to, but not including, that of the event that ends it. A row is written when it is
// complete.
#include "report/run/run.h"

typedef struct {
    char *value;
    int64_t since;
} Interval;

typedef struct {
    const Signature *signature;
    GString *out;
    Interval *intervals; // by constant
    char **latest; // by constant: its value after the last line at `time`, if that has changed
    GArray *unsettled;
    int64_t time;
    Pool *pool;
    GHashTable *terms; // by sort: the texts of its numbers and compound terms
} Ledger;

// A spreadsheet would run a cell that starts like a formula, so such text gets a leading
// apostrophe.
static void append_cell(GString *out, const char *text) {
    bool is_number =
        g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, NULL, NULL) && text[0] != '+';
    g_autoptr(GString) cell =
        g_string_new(text[0] && strchr("=+-@\t\r", text[0]) && !is_number ? "'" : "");
    g_string_replace(g_string_append(cell, text), "\"", "\"\"", 0);
    const char *quote = strpbrk(cell->str, ",\";") ? "\"" : "";
    g_string_append_printf(out, "%s%s%s,", quote, cell->str, quote);
}

static void close_interval(Ledger *ledger, uint32_t constant, const char *end) {
    Interval *interval = &ledger->intervals[constant];
    g_autofree char *name = constant_text(ledger->signature, constant);
    append_cell(ledger->out, name);
    append_cell(ledger->out, interval->value);
    g_string_append_printf(ledger->out, "%" G_GINT64_FORMAT ",%s\n", interval->since, end);
    g_clear_pointer(&interval->value, g_free);
}

// A value that comes and goes within one time point is never in force, and has no interval.
static void settle(Ledger *ledger) {
    g_autofree char *now = g_strdup_printf("%" G_GINT64_FORMAT, ledger->time);
    FOR_INDEX (i, ledger->unsettled->len) {
        uint32_t constant = indices_at(ledger->unsettled, i);
        Interval *interval = &ledger->intervals[constant];
        g_autofree char *value = g_steal_pointer(&ledger->latest[constant]);
        if (g_strcmp0(value, interval->value) == 0)
            continue;
        if (interval->value)
            close_interval(ledger, constant, now);
        *interval = (Interval){g_steal_pointer(&value), ledger->time};
    }
    ledger->unsettled->len = 0;
}

static bool is_name(const Values *values, Value value) {
    return !value_is_integer(value) && value_symbol(values, value)->arity == 0;
}

static GHashTable *terms_of(Ledger *ledger, const Sort *sort) {
    const Values *values = ledger->signature->reader.values;
    GHashTable *terms = g_hash_table_lookup(ledger->terms, sort);
    if (terms)
        return terms;
    terms = pool_table(ledger->pool, g_str_hash, g_str_equal);
    g_hash_table_insert(ledger->terms, (Sort *)sort, terms);
    FOR_INDEX (position, sort_size(sort)) {
        if (!is_name(values, sort_member(sort, position)))
            g_hash_table_add(
                terms,
                pool_adopt(ledger->pool, value_text(values, sort_member(sort, position)), g_free));
    }
    return terms;
}

// A name keeps its quotes only where it could be taken for several values, or for another one.
static void append_value(Ledger *ledger, GString *out, const Sort *sort, Value value) {
    const Values *values = ledger->signature->reader.values;
    const char *name = is_name(values, value) ? value_symbol(values, value)->name : "";
    if (*name && *name != '\'' && !strchr(name, '|') &&
        !((g_ascii_isdigit(*name) || strpbrk(name, "-(")) &&
          g_hash_table_contains(terms_of(ledger, sort), name)))
        g_string_append(out, name);
    else
        value_print(values, value, out);
}

static void note_value(Ledger *ledger, const View *view, uint32_t index) {
    const Constant *constant = constant_at(ledger->signature, index);
    GString *text = g_string_new(NULL);
    FOR_INDEX (position, sort_size(constant->domain)) {
        if (view->possible[constant->first_atom + position])
            append_value(ledger, g_string_append(text, text->len ? "|" : ""), constant->domain,
                         sort_member(constant->domain, position));
    }
    if (!ledger->latest[index])
        indices_add(ledger->unsettled, index);
    g_free(ledger->latest[index]);
    ledger->latest[index] = g_string_free(text, FALSE);
}

static void record(const RunItem *item, void *context) {
    Ledger *ledger = context;
    if (item->kind == ITEM_START || item->kind == ITEM_RESUMPTION) {
        g_string_append(ledger->out, "fluent,value,from,to\n");
        ledger->time = item->time;
        FOR_INDEX (i, item->view->shown->len)
            note_value(ledger, item->view, indices_at(item->view->shown, i));
    } else if (item->kind == ITEM_TRANSITION || item->kind == ITEM_OBSERVATION) {
        if (item->time > ledger->time)
            settle(ledger);
        ledger->time = item->time;
        FOR_INDEX (i, item->view->changed->len)
            note_value(ledger, item->view, indices_at(item->view->changed, i));
    } else if (item->kind == ITEM_END) {
        settle(ledger);
        FOR_INDEX (constant, constant_count(ledger->signature)) {
            if (ledger->intervals[constant].value)
                close_interval(ledger, constant, "inf");
        }
    }
}

static void release(void *data) {
    Ledger *ledger = data;
    FOR_INDEX (constant, constant_count(ledger->signature)) {
        g_free(ledger->intervals[constant].value);
        g_free(ledger->latest[constant]);
    }
}

RunReport run_report_csv(Pool *pool, const Description *description, GString *out) {
    uint32_t count = constant_count(description->signature);
    Ledger *ledger = POOL_NEW(pool, Ledger);
    *ledger = (Ledger){description->signature,
                       out,
                       POOL_MANY(pool, Interval, count),
                       POOL_MANY(pool, char *, count),
                       pool_array(pool, sizeof(uint32_t)),
                       0,
                       pool,
                       pool_table(pool, NULL, NULL)};
    return (RunReport){record, pool_adopt(pool, ledger, release)};
}
