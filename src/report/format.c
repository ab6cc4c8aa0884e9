#include "report/format.h"

// XML has no way to write most control characters, even escaped.
void append_markup(GString *out, const char *text) {
    g_autofree char *printable = g_strdup(text);
    for (char *at = printable; *at; at++) {
        if (g_ascii_iscntrl(*at) && *at != '\n')
            *at = ' ';
    }
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    g_string_append(out, escaped);
}

void append_place(GString *out, Span span) {
    g_string_append_printf(out, "%s:%" G_GUINT64_FORMAT, span.source->name,
                           span_position(span).line);
}
