#include "run/log/lines.h"

enum { LONGEST_EXCERPT = 200 };

const char *line_excerpt(Pool *pool, const char *text, size_t length) {
    return pool_adopt(pool, g_strndup(text, MIN(length, LONGEST_EXCERPT)), g_free);
}

static bool starts_with(const char *text, size_t length, const char *prefix) {
    return length >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

static void take_line(LineReader *lines, const char *text, size_t length) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (lines->number == 1 && (starts_with(text, length, "\xFF\xFE") || memchr(text, 0, length))) {
        lines->row->line = 1;
        row_abandon(lines->row, "", "expected UTF-8 text (is the file a workbook, or UTF-16?)");
        return;
    }
    size_t mark = starts_with(text, length, byte_order_mark) ? strlen(byte_order_mark) : 0;
    if (length > mark)
        lines->take(lines, text + mark, length - mark);
}

static const char *find_byte(const char *start, const char *end, char byte) {
    const char *found = memchr(start, byte, (size_t)(end - start));
    return found ? found : end;
}

static bool is_short_enough(LineReader *lines, size_t length) {
    if (length <= (size_t)lines->row->run->limits->of[LIMIT_FILE])
        return true;
    lines->row->line = lines->number;
    return row_allows(lines->row, LIMIT_FILE, length, "this line is too long");
}

static void feed(RowReader *reader, const char *bytes, size_t length) {
    LineReader *lines = (LineReader *)reader;
    GString *unfinished = lines->unfinished;
    const char *end = bytes + length;
    const char *line_feed = NULL;
    const char *carriage_return = NULL;
    while (bytes < end && !lines->row->run->stopped) {
        bytes += lines->after_carriage_return && *bytes == '\n';
        if (!line_feed || line_feed < bytes)
            line_feed = find_byte(bytes, end, '\n');
        if (!carriage_return || carriage_return < bytes)
            carriage_return = find_byte(bytes, end, '\r');
        const char *stop = MIN(line_feed, carriage_return);
        bool is_whole = stop < end;
        size_t size = (size_t)(stop - bytes) + is_whole;
        lines->after_carriage_return = is_whole && *stop == '\r';
        if (!is_short_enough(lines, unfinished->len + size))
            return;
        if (is_whole && unfinished->len == 0) {
            take_line(lines, bytes, size);
        } else {
            g_string_append_len(unfinished, bytes, (gssize)size);
            if (!is_whole)
                return;
            take_line(lines, unfinished->str, unfinished->len);
            g_string_truncate(unfinished, 0);
        }
        lines->number++;
        bytes += size;
    }
}

static void end(RowReader *reader) {
    LineReader *lines = (LineReader *)reader;
    take_line(lines, lines->unfinished->str, lines->unfinished->len);
    if (lines->finish && !lines->row->run->stopped)
        lines->finish(lines);
}

static int64_t line(const RowReader *reader) {
    return ((const LineReader *)reader)->number;
}

void line_reader_init(LineReader *lines, Row *row) {
    *lines = (LineReader){.reader = {feed, end, line},
                          .row = row,
                          .number = 1,
                          .unfinished = pool_text(row->run->pool)};
}
