#include "lsp/positions.h"

// Passes one character, and returns its code units. A byte that is not UTF-8 counts as one.
static json_int_t pass_character(const char *text, size_t length, size_t *offset) {
    gunichar character = g_utf8_get_char_validated(text + *offset, (gssize)(length - *offset));
    bool is_valid = g_unichar_validate(character);
    *offset += is_valid ? (size_t)g_unichar_to_utf8(character, NULL) : 1;
    return is_valid && character > G_MAXUINT16 ? 2 : 1;
}

static json_t *position_of(const Source *source, uint32_t offset) {
    g_assert(offset <= source->length);
    Position position = span_position((Span){source, offset, offset, NULL});
    json_int_t units = 0;
    for (size_t at = position.line_start; at < offset;)
        units += pass_character(source->text, source->length, &at);
    return json_pack("{sI sI}", "line", (json_int_t)position.line - 1, "character", units);
}

json_t *range_of(Span span) {
    return json_pack("{so so}", "start", position_of(span.source, span.start), "end",
                     position_of(span.source, span.end));
}

bool offset_of(const char *text, size_t length, const json_t *position, size_t *offset) {
    json_int_t line = 0;
    json_int_t units = 0;
    if (json_unpack((json_t *)position, "{sI sI}", "line", &line, "character", &units) != 0 ||
        line < 0 || units < 0)
        return false;
    size_t at = 0;
    for (; line > 0 && at < length; at++)
        line -=
            text[at] == '\n' || (text[at] == '\r' && (at + 1 == length || text[at + 1] != '\n'));
    while (units > 0 && at < length && text[at] != '\n' && text[at] != '\r')
        units -= pass_character(text, length, &at);
    *offset = at;
    return true;
}

json_t *text_edit(Span span, const char *replacement) {
    return json_pack("{so so}", "range", range_of(span), "newText", json_of_text(replacement));
}
