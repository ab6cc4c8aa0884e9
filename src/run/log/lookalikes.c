#include "run/log/lookalikes.h"

// Skipped rows repeat their texts, so each is folded once. The bound keeps memory constant.
enum { MOST_SEEN = 1 << 10 };

// The texts that one column is tested for.
typedef struct {
    GHashTable *exact;
    GHashTable *by_folding; // those that no warning has named yet
    GHashTable *seen;
} TestedTexts;

struct Lookalikes {
    Pool *pool;
    TestedTexts *columns;
};

// Only the letters and digits, without case or compatibility forms. The caller frees it.
static char *fold(const char *text) {
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_ALL_COMPOSE);
    g_autofree char *folded = g_utf8_casefold(normal, -1);
    GString *kept = g_string_new(NULL);
    for (const char *at = folded; *at; at = g_utf8_next_char(at)) {
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            g_string_append_unichar(kept, g_utf8_get_char(at));
    }
    return g_string_free(kept, FALSE);
}

static void collect(Lookalikes *lookalikes, const RowTest *test) {
    if (test->kind != ROW_TEST_COMPARISON) {
        FOR_EACH (const RowTest, part, test->parts)
            collect(lookalikes, part);
        return;
    }
    const LogOperand *text = &test->sides[1];
    if (test->relation != RELATION_EQUAL || text->column != NO_INDEX || !text->name)
        return;
    TestedTexts *column = &lookalikes->columns[test->sides[0].column];
    char *folded = pool_adopt(lookalikes->pool, fold(text->name), g_free);
    g_hash_table_add(column->exact, (char *)text->name);
    if (*folded)
        g_hash_table_insert(column->by_folding, folded, (char *)text->name);
}

Lookalikes *lookalikes_new(Pool *pool, const LogMapping *mapping) {
    Lookalikes *lookalikes =
        POOL_INIT(pool, Lookalikes, pool, POOL_MANY(pool, TestedTexts, mapping->columns->len));
    FOR_INDEX (i, mapping->columns->len)
        lookalikes->columns[i] = (TestedTexts){
            pool_table(pool, g_str_hash, g_str_equal), pool_table(pool, g_str_hash, g_str_equal),
            pool_adopt(pool, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       (GDestroyNotify)g_hash_table_unref)};
    FOR_INDEX (i, mapping->rules->len) {
        const RowTest *where = AT(mapping->rules, LogRule, i).where;
        if (where)
            collect(lookalikes, where);
    }
    return lookalikes;
}

static void warn(const Row *row, uint32_t column, const char *wanted) {
    g_autoptr(Pool) scratch = pool_new();
    diagnostics_restart(row->run->diagnostics);
    report_warning(row->run->diagnostics, WARNING_SKIPPED_LOOKALIKE,
                   row_place(row, scratch, row_cells(row, scratch)),
                   "this row and any like it are skipped, as %s is %s and not exactly '%s'",
                   row_column(row, column)->name, cell_quote(&row->cells[column], scratch), wanted);
}

void lookalikes_check(Lookalikes *lookalikes, const Row *row) {
    FOR_INDEX (i, row->mapping->columns->len) {
        TestedTexts *column = &lookalikes->columns[i];
        const char *text = row->cells[i].text;
        if (g_hash_table_size(column->by_folding) == 0 ||
            g_hash_table_contains(column->seen, text) || g_hash_table_contains(column->exact, text))
            continue;
        if (g_hash_table_size(column->seen) == MOST_SEEN)
            g_hash_table_remove_all(column->seen);
        g_hash_table_add(column->seen, g_strdup(text));
        g_autofree char *folded = fold(text);
        const char *wanted = g_hash_table_lookup(column->by_folding, folded);
        if (g_hash_table_remove(column->by_folding, folded))
            warn(row, i, wanted);
    }
}
