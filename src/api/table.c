#include "api/table.h"

cplusc_table *text_table_new(cplusc_status status) {
    cplusc_table table = {status, g_ptr_array_new_with_free_func(g_free),
                          g_ptr_array_new_with_free_func(g_free), ARRAY_OF(bool)};
    return g_memdup2(&table, sizeof table);
}

void cplusc_table_free(cplusc_table *table) {
    if (!table)
        return;
    g_ptr_array_unref(table->headings);
    g_ptr_array_unref(table->cells);
    g_array_unref(table->certainty);
    g_free(table);
}

cplusc_status cplusc_table_status(const cplusc_table *table) {
    return table ? table->status : CPLUSC_BAD_INPUT;
}

size_t cplusc_table_rows(const cplusc_table *table) {
    return table ? table->certainty->len : 0;
}

const char *cplusc_table_heading(const cplusc_table *table, size_t column) {
    return table && column < table->headings->len ? table->headings->pdata[column] : NULL;
}

const char *cplusc_table_cell(const cplusc_table *table, size_t row, const char *heading) {
    guint column = 0;
    if (row >= cplusc_table_rows(table) || !heading ||
        !g_ptr_array_find_with_equal_func(table->headings, heading, g_str_equal, &column))
        return NULL;
    return table->cells->pdata[row * table->headings->len + column];
}

bool cplusc_table_is_certain(const cplusc_table *table, size_t row) {
    return row < cplusc_table_rows(table) && AT(table->certainty, bool, row);
}
