// Escaping for XML and HTML, and places in the source.
#include "report/common.h"

// XML has no way to write most control characters, U+FFFE or U+FFFF, even escaped.
void append_markup(GString *out, const char *text) {
    g_autofree char *printable = g_utf8_make_valid(text, -1);
    for (char *at = printable; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if ((g_ascii_iscntrl(*at) && *at != '\n') || character == 0xFFFE || character == 0xFFFF)
            memset(at, ' ', (size_t)g_unichar_to_utf8(character, NULL));
    }
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    g_string_append(out, escaped);
}

// Dots are replaced because Jenkins shows only what follows the last one: `a.q` would be `q`.
void junit_open_case(GString *out, const char *name, const char *file) {
    g_autofree char *class_name = g_strdelimit(g_strdup(file), ".", '_');
    append_markup(g_string_append(out, "    <testcase name=\""), name);
    append_markup(g_string_append(out, "\" classname=\""), class_name);
    g_string_append(out, "\">\n");
}

void append_place(GString *out, Span span) {
    g_assert(span.source);
    g_string_append_printf(out, "%s:%" G_GUINT64_FORMAT, span.source->name,
                           span_position(span).line);
}
