#include "report/run/cells.h"

// A spreadsheet would run such a cell.
static bool looks_like_formula(const char *text) {
    return *text && strchr("=+-@\t\r", *text) &&
           !(*text == '-' && g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, NULL, NULL));
}

void end_cell(GString *out, size_t start) {
    if (looks_like_formula(out->str + start))
        g_string_insert_c(out, (gssize)start, '\'');
    if (strpbrk(out->str + start, ",\";\r\n")) {
        for (size_t at = start; at < out->len; at++) {
            if (out->str[at] == '"')
                g_string_insert_c(out, (gssize)at++, '"');
        }
        g_string_append_c(g_string_insert_c(out, (gssize)start, '"'), '"');
    }
    g_string_append_c(out, ',');
}
