// A diagnostic as text: its place, its message, and its source line with a caret.
#include "base/diagnostics.h"

#include <inttypes.h>

enum { MOST_EXPANSION_NOTES = 3, BYTES_AROUND_CARET = 80, LONGEST_MESSAGE = 600 };

// Replaces control characters by spaces, so that input cannot send escape codes to the terminal.
// Returns the width in columns.
static unsigned append_printable(GString *out, const char *text, size_t length) {
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    unsigned width = 0;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(out, g_unichar_iscntrl(character) ? ' ' : character);
        width += g_unichar_iswide(character) ? 2 : 1;
    }
    return width;
}

static bool ends_line(const Source *source, uint32_t at) {
    return at >= source->length || source->text[at] == '\n' || source->text[at] == '\r';
}

static void append_excerpt(GString *out, Span span, Position position) {
    const char *text = span.source->text;
    uint32_t from = span.start - MIN(span.start - position.line_start, BYTES_AROUND_CARET);
    uint32_t to = span.start;
    while (!ends_line(span.source, to) && to < span.start + BYTES_AROUND_CARET)
        to++;
    uint32_t marked_end = CLAMP(span.end, span.start, to);
    const char *lead = from > position.line_start ? "    ..." : "    ";
    g_string_append(out, lead);
    unsigned indent =
        (unsigned)strlen(lead) + append_printable(out, text + from, span.start - from);
    unsigned width = append_printable(out, text + span.start, marked_end - span.start);
    append_printable(out, text + marked_end, to - marked_end);
    g_string_append_printf(out, "%s\n%*s^", ends_line(span.source, to) ? "" : "...", (int)indent,
                           "");
    for (unsigned i = 1; i < width; i++)
        g_string_append_c(out, '~');
    g_string_append_c(out, '\n');
}

static void append_message(GString *out, bool colour, Severity kind, Span span,
                           const char *message) {
    g_assert(kind != SEVERITY_DETAIL);
    static const struct {
        const char *word, *colour;
    } styles[] = {{"error", "\033[1;31m"}, {"warning", "\033[1;35m"}, {"note", "\033[1;36m"}};
    Position position = {0};
    if (span.source) {
        position = span_position(span);
        g_string_append_printf(out, "%s:%" PRIu64 ":%u: ", span.source->name, position.line,
                               position.column);
    } else {
        g_string_append(out, "cplusc: ");
    }
    g_string_append_printf(out, "%s%s:%s ", colour ? styles[kind].colour : "", styles[kind].word,
                           colour ? "\033[0m" : "");
    size_t length = strlen(message);
    append_printable(out, message, MIN(length, LONGEST_MESSAGE));
    g_string_append(out, length > LONGEST_MESSAGE ? "...\n" : "\n");
    if (span.source)
        append_excerpt(out, span, position);
}

char *diagnostic_render(const Diagnostic *diagnostic, bool colour) {
    if (diagnostic->severity == SEVERITY_DETAIL)
        return g_strdup(diagnostic->message);
    GString *out = g_string_new(NULL);
    g_autoptr(GString) message = g_string_new(diagnostic->message);
    if (diagnostic->hint)
        g_string_append_printf(message, "; %s", diagnostic->hint);
    if (diagnostic->severity == SEVERITY_WARNING)
        g_string_append_printf(message, " [%s]", warning_name(diagnostic->name));
    append_message(out, colour, diagnostic->severity, diagnostic->span, message->str);
    unsigned depth = 0;
    for (const Expansion *expansion = diagnostic->span.expansion; expansion;
         expansion = expansion->use.expansion) {
        if (++depth >= MOST_EXPANSION_NOTES && expansion->use.expansion)
            continue;
        g_autofree char *text = g_strdup_printf("in the macro '%s', used here", expansion->macro);
        append_message(out, colour, SEVERITY_NOTE, expansion->use, text);
    }
    return g_string_free(out, FALSE);
}

char *diagnostic_summary(const char *rendered) {
    GString *summary = g_string_new(NULL);
    for (const char *at = rendered; *at && *at != '\n'; at++) {
        if (*at == '\033' && strchr(at, 'm'))
            at = strchr(at, 'm');
        else
            g_string_append_c(summary, *at);
    }
    return g_string_free(summary, FALSE);
}
