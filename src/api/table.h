// Rows of text, as the answer to a question about a run.
#ifndef CPLUSC_API_TABLE_H
#define CPLUSC_API_TABLE_H

#include "base/pool.h"
#include "cplusc.h"

// The table owns its strings, so it outlives the run.
struct cplusc_table {
    cplusc_status status;
    GPtrArray *headings;
    GPtrArray *cells;  // row after row
    GArray *certainty; // a bool for each row
};

cplusc_table *text_table_new(cplusc_status status);

// Starts a row. The caller adds a cell for each heading.
static inline void text_table_add_row(cplusc_table *table, bool is_certain) {
    g_assert(table->cells->len == table->certainty->len * table->headings->len);
    g_array_append_val(table->certainty, is_certain);
}

#endif
