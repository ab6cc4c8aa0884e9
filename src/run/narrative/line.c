#include "run/narrative/line.h"

#define BAD_DATE "this is no date; expected one such as 2024-01-31 or 2024-01-31T09:30:00Z"

static bool is_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\f' || byte == '\v';
}
static bool is_separator(char byte) {
    return byte == ',' || byte == ';' || byte == '|' || byte == ':';
}

static uint32_t skip_spaces(const char *text, uint32_t at) {
    while (is_space(text[at]) || (text[at] == '\xC2' && text[at + 1] == '\xA0'))
        at += is_space(text[at]) ? 1 : 2;
    return at;
}

// Passes over empty cells.
static uint32_t skip_padding(const char *text, uint32_t at) {
    for (at = skip_spaces(text, at);
         is_separator(text[at]) || (text[at] == '"' && text[at + 1] == '"');
         at = skip_spaces(text, at))
        at += text[at] == '"' ? 2 : 1;
    return at;
}

static bool is_heading(const char *text) {
    static const char *const words[] = {"time", "action"};
    static const char padding[] = " \t,;|:\"";
    FOR_INDEX (i, G_N_ELEMENTS(words)) {
        size_t gap = strspn(text, padding);
        if ((i > 0 && gap == 0) || g_ascii_strncasecmp(text + gap, words[i], strlen(words[i])) != 0)
            return false;
        text += gap + strlen(words[i]);
    }
    text += strspn(text, padding);
    return *text == '\0' || *text == '%';
}

// The heading of a table that has the two columns in the other order, or among others.
static bool is_wrong_heading(const char *text) {
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_auto(GStrv) cells = g_strsplit_set(g_strdelimit(lower, "\"", ' '), "\t,;|", -1);
    for (GStrv cell = cells; *cell; cell++)
        g_strstrip(*cell);
    return g_strv_contains((const char *const *)cells, "time") &&
           g_strv_contains((const char *const *)cells, "action");
}

static Line faulty(Line line, uint32_t start, uint32_t end, const char *fault) {
    return (Line){LINE_FAULTY, line.stamped, 0, 0, start, end, fault, false};
}

// Where the statement that starts at `at` ends: before a comment, or the quote that closes its
// cell.
static uint32_t statement_end(const char *text, uint32_t at, bool in_cell) {
    bool in_name = false;
    at += (uint32_t)strcspn(text + at, "%'\"");
    for (; text[at] && (in_name || text[at] != '%') && !(in_cell && text[at] == '"'); at++) {
        if (in_name && text[at] == '\\' && text[at + 1])
            at++;
        else
            in_name ^= text[at] == '\'';
    }
    return at;
}

static Line take_statement(Line line, const char *text, uint32_t at, uint32_t length,
                           bool in_cell) {
    at = skip_padding(text, at);
    if (text[at] == '"') {
        at = skip_spaces(text, at + 1);
        in_cell = !in_cell;
    }
    uint32_t after_dashes = at + (uint32_t)strspn(text + at, "-");
    if (line.stamped && after_dashes > at &&
        (after_dashes > at + 1 || skip_spaces(text, after_dashes) > after_dashes))
        return faulty(line, at, after_dashes,
                      "a dash after the time would mean 'not'; remove it, or write '-action' "
                      "without a space for an action that does not occur");
    line.start = at;
    line.end = statement_end(text, at, in_cell);
    if (in_cell && text[line.end] != '%') {
        if (!text[line.end])
            return faulty(line, line.end, length, "expected a closing '\"'");
        uint32_t rest = skip_padding(text, line.end + 1);
        if (text[rest] && text[rest] != '%')
            return faulty(line, rest, length,
                          "expected two columns, the time and the actions; put concurrent actions "
                          "in one cell");
    }
    while (line.end > line.start &&
           (is_space(text[line.end - 1]) || is_separator(text[line.end - 1])))
        line.end--;
    line.kind = line.stamped || line.end > line.start ? LINE_STATEMENT : LINE_BLANK;
    return line;
}

// These two leave the end of the stamp in `end`.
static Line take_integer(Line line, const char *text, uint32_t digits) {
    for (line.end = digits; g_ascii_isdigit(text[line.end]); line.end++) {
        if (line.time > LATEST_TIME / 10)
            return faulty(line, digits, line.end,
                          "this time is too large; expected at most 18 digits");
        line.time = 10 * line.time + (text[line.end] - '0');
    }
    line.time = digits > line.stamp_start ? -line.time : line.time;
    return line;
}

static Line take_date(Line line, const char *text) {
    Instant instant;
    const char *stamp = text + line.stamp_start;
    line.end = line.stamp_start + (uint32_t)clock_read(stamp, &instant);
    line.time = instant.seconds;
    return line.end > line.stamp_start
               ? line
               : faulty(line, line.stamp_start,
                        line.stamp_start + (uint32_t)strspn(stamp, "0123456789-T:"), BAD_DATE);
}

Line line_split(const char *text, uint32_t length) {
    Line line = {.kind = LINE_BLANK};
    if (strlen(text) != length)
        return faulty(line, 0, length,
                      "found a zero byte; expected UTF-8 text (is the file saved as UTF-16?)");
    uint32_t at = skip_padding(text, 0);
    bool in_cell = text[at] == '"';
    uint32_t digits = at + in_cell + (text[at + in_cell] == '-');
    if (!g_ascii_isdigit(text[digits])) {
        // The rule under the heading of a Markdown table.
        if (text[strspn(text, " \t|:-")] == '\0')
            return line;
        if (is_heading(text))
            return (Line){.kind = LINE_HEADING, .end = length};
        return text[at] != '%' && is_wrong_heading(text)
                   ? (Line){.kind = LINE_WRONG_HEADING, .end = length}
                   : take_statement(line, text, at, length, false);
    }
    line.stamped = true;
    line.stamp_start = at + in_cell;
    line.on_clock = clock_starts(text + line.stamp_start);
    line = line.on_clock ? take_date(line, text) : take_integer(line, text, digits);
    if (line.kind == LINE_FAULTY)
        return line;
    at = line.end;
    if (in_cell && text[at] == '"') {
        at++;
        in_cell = false;
    }
    // No statement starts with a digit, so this is a time such as 8:30 or 1,000.
    bool goes_on = text[at] && g_ascii_isdigit(text[at + 1]);
    if (goes_on || (text[at] && text[at] != '%' && skip_padding(text, at) == at))
        return faulty(line, line.stamp_start, at + 1,
                      line.on_clock ? BAD_DATE
                                    : "expected a whole number as the time, and then a space, tab, "
                                      "':', ',', ';' or '|'");
    return take_statement(line, text, at, length, in_cell);
}
