#include "run/log/row.h"

enum { LONGEST_QUOTED_CELL = 60 };

Span row_place(const Row *row, Pool *pool, const char *excerpt) {
    Source *source = source_new(pool, row->file, excerpt, strlen(excerpt));
    source->lines_before = (uint64_t)MAX(row->line, 1) - 1;
    return source_span(source);
}

const char *cell_quote(const Cell *cell, Pool *pool) {
    g_autofree char *valid =
        g_utf8_make_valid(cell->text, (gssize)MIN(cell->length, LONGEST_QUOTED_CELL));
    return pool_printf(pool, "'%s%s'", g_strdelimit(valid, "\r\n", ' '),
                       cell->length > LONGEST_QUOTED_CELL ? "..." : "");
}

const char *row_cells(const Row *row, Pool *pool) {
    GString *text = pool_text(pool);
    FOR_INDEX (i, row->mapping->columns->len)
        g_string_append_printf(text, "%s%s=%s", i ? ", " : "", row_column(row, i)->name,
                               cell_quote(&row->cells[i], pool));
    return text->str;
}

static void refuse(Row *row, const char *excerpt, const char *message, bool is_at_limit) {
    g_autoptr(Pool) scratch = pool_new();
    Diagnostic error = {SEVERITY_ERROR,
                        row_place(row, scratch, excerpt ? excerpt : row_cells(row, scratch)),
                        .message = message};
    GPtrArray *diagnostics = pool_list(scratch);
    list_add(diagnostics, &error);
    run_refuse(row->run, diagnostics, row->line, is_at_limit);
}

bool row_refuse(Row *row, const char *excerpt, const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    refuse(row, excerpt, message, false);
    return false;
}

void row_abandon(Row *row, const char *excerpt, const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    refuse(row, excerpt, message, false);
    row->run->stopped = true;
}

bool row_allows(Row *row, Limit limit, size_t amount, const char *complaint) {
    if (amount <= (size_t)row->run->limits->of[limit])
        return true;
    g_autofree char *advice = limit_advice(row->run->limits, limit);
    g_autofree char *message = g_strdup_printf("%s: %s", complaint, advice);
    refuse(row, "", message, !limit_info(limit)->means_bad_input);
    row->run->stopped = true;
    return false;
}
