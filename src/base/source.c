#include "base/source.h"

#include <stdlib.h>

enum { LONGEST_QUOTE = 240, CHECKPOINT_SPACING = 512 };

static bool is_line_break(char byte) {
    return byte == '\n' || byte == '\r';
}

static Position advance(Position position, const char *text, uint32_t from, uint32_t to) {
    for (uint32_t i = from; i < to; i++) {
        if (is_line_break(text[i])) {
            position.line += text[i] == '\n' || text[i + 1] != '\n';
            position.column = 1;
            position.line_start = i + 1;
        } else if ((text[i] & 0xC0) != 0x80) {
            position.column++;
        }
    }
    return position;
}

Source *source_new(Pool *pool, const char *name, const char *text, size_t length) {
    g_assert(length <= UINT32_MAX);
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (length >= 3 && memcmp(text, byte_order_mark, 3) == 0) {
        text += 3;
        length -= 3;
    }
    char *copy = POOL_MANY(pool, char, length + 1);
    if (length > 0)
        memcpy(copy, text, length);
    uint32_t count = (uint32_t)(length / CHECKPOINT_SPACING) + 1;
    Position *checkpoints = POOL_MANY(pool, Position, count);
    checkpoints[0] = (Position){.line = 1, .column = 1};
    for (uint32_t i = 1; i < count; i++)
        checkpoints[i] =
            advance(checkpoints[i - 1], copy, (i - 1) * CHECKPOINT_SPACING, i * CHECKPOINT_SPACING);
    return POOL_INIT(pool, Source, .name = pool_adopt(pool, g_utf8_make_valid(name, -1), g_free),
                     .text = copy, .length = (uint32_t)length, .checkpoints = checkpoints,
                     .checkpoint_count = count);
}

char *canonical_path(const char *path) {
    char *real = realpath(path, NULL);
    if (real)
        return real;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *name = g_path_get_basename(path);
    return real_folder ? g_canonicalize_filename(name, real_folder)
                       : g_canonicalize_filename(path, NULL);
}

Position span_position(Span span) {
    g_assert(span.source);
    const Source *source = span.source;
    uint32_t nearest = MIN(span.start / CHECKPOINT_SPACING, source->checkpoint_count - 1);
    Position position = advance(source->checkpoints[nearest], source->text,
                                nearest * CHECKPOINT_SPACING, span.start);
    position.line += source->lines_before;
    return position;
}

Span span_as_typed(Span span) {
    while (span.expansion)
        span = span.expansion->use;
    return span;
}

bool span_is_in_library(Span span) {
    const Source *source = span_as_typed(span).source;
    return source && source->is_library;
}

static bool includes(const Source *file, const Source *other, GHashTable *visited) {
    for (const Inclusion *inclusion = file->inclusions; inclusion; inclusion = inclusion->next) {
        if (inclusion->source == other || (g_hash_table_add(visited, (Source *)inclusion->source) &&
                                           includes(inclusion->source, other, visited)))
            return true;
    }
    return false;
}

bool source_includes(const Source *file, const Source *other) {
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    return includes(file, other, visited);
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

char *span_digest(Span span) {
    g_autofree char *text = span_text(span_as_typed(span));
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autofree char *joined = g_strjoinv("", words);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, joined, -1);
}
