#include "base/source.h"

enum { LONGEST_QUOTE = 240 };

Source *source_new(Pool *pool, const char *name, const char *text, size_t length) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (length >= 3 && memcmp(text, byte_order_mark, 3) == 0) {
        text += 3;
        length -= 3;
    }
    char *copy = POOL_MANY(pool, char, length + 1);
    memcpy(copy, text, length);
    Source *source = POOL_NEW(pool, Source);
    *source =
        (Source){pool_adopt(pool, g_utf8_make_valid(name, -1), g_free), copy, (uint32_t)length, 0};
    return source;
}

static bool is_line_break(char byte) {
    return byte == '\n' || byte == '\r';
}

Position span_position(Span span) {
    const char *text = span.source->text;
    Position position = {.line = span.source->lines_before + 1, .column = 1};
    FOR_INDEX (i, span.start) {
        if (is_line_break(text[i])) {
            position.line += text[i] == '\n' || text[i + 1] != '\n';
            position.column = 1;
            position.line_start = i + 1;
        } else if ((text[i] & 0xC0) != 0x80) {
            position.column++;
        }
    }
    position.line_end = span.start;
    while (position.line_end < span.source->length && !is_line_break(text[position.line_end]))
        position.line_end++;
    return position;
}

Span span_as_typed(Span span) {
    while (span.expansion)
        span = span.expansion->use;
    return span;
}

char *span_text(Span span) {
    g_autoptr(GString) quote = g_string_new(NULL);
    bool in_comment = false;
    bool in_name = false;
    for (uint32_t i = span.start; i < span.end; i++) {
        char byte = span.source->text[i];
        in_name ^= byte == '\'' && !in_comment;
        in_comment = (in_comment || (byte == '%' && !in_name)) && !is_line_break(byte);
        if (in_comment)
            continue;

        if (!g_ascii_isspace(byte) && !g_ascii_iscntrl(byte))
            g_string_append_c(quote, byte);
        else if (quote->len > 0 && quote->str[quote->len - 1] != ' ')
            g_string_append_c(quote, ' ');
    }
    return g_utf8_make_valid(quote->str, (gssize)quote->len);
}

char *span_quote(Span span) {
    g_autofree char *text = span_text(span);
    if (g_utf8_strlen(text, -1) <= LONGEST_QUOTE)
        return g_steal_pointer(&text);
    return g_strdup_printf("%.*s...", (int)(g_utf8_offset_to_pointer(text, LONGEST_QUOTE) - text),
                           text);
}
