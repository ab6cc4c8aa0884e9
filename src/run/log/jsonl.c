// JSON lines, by Jansson: an object on each line.
#include "run/log/lines.h"

#include <jansson.h>

// A key may itself have dots, so each dot is tried as the end of an object's key.
static const json_t *find_member(const json_t *object, const char *path) {
    const json_t *member = json_object_get(object, path);
    for (const char *dot = strchr(path, '.'); dot && !member; dot = strchr(dot + 1, '.')) {
        const json_t *inner = json_object_getn(object, path, (size_t)(dot - path));
        member = json_is_object(inner) ? find_member(inner, dot + 1) : NULL;
    }
    return member;
}

// Returns whether the member is a scalar.
static bool set_cell(Cell *cell, const json_t *member) {
    char text[G_ASCII_DTOSTR_BUF_SIZE] = "";
    if (json_is_string(member)) {
        cell_set(cell, json_string_value(member), json_string_length(member));
        return true;
    }
    if (json_is_integer(member)) {
        g_snprintf(text, sizeof text, "%" JSON_INTEGER_FORMAT, json_integer_value(member));
    } else if (json_is_real(member)) {
        // Fifteen digits give back what was typed, as 0.1, wherever a double can.
        g_ascii_formatd(text, sizeof text, "%.15g", json_real_value(member));
        if (g_ascii_strtod(text, NULL) != json_real_value(member))
            g_ascii_dtostr(text, sizeof text, json_real_value(member));
    } else if (json_is_boolean(member)) {
        g_strlcpy(text, json_is_true(member) ? "true" : "false", sizeof text);
    }
    cell_set(cell, text, strlen(text));
    return !json_is_object(member) && !json_is_array(member);
}

// Returns the key of a column that holds no scalar, or NULL.
static const char *set_cells(Row *row, const json_t *object) {
    row_clear(row);
    FOR_INDEX (i, row->mapping->columns->len) {
        const json_t *member = find_member(object, row_column(row, i)->heading);
        if (member && !set_cell(&row->cells[i], member))
            return row_column(row, i)->heading;
    }
    return NULL;
}

static void refuse(Row *row, const char *text, size_t length, const json_error_t *error,
                   const char *key) {
    g_autoptr(Pool) scratch = pool_new();
    const char *excerpt = line_excerpt(scratch, text, length);
    if (key)
        row_refuse(row, excerpt,
                   "'%s' is an object or a list; expected text or a number ('%s.KEY' goes inside "
                   "an object)",
                   key, key);
    else if (!error || *text == '[')
        row_refuse(
            row, excerpt,
            "this is a list; expected one JSON object on each line (jq -c '.[]' gives that)");
    else if (json_error_code(error) == json_error_stack_overflow)
        row_refuse(row, excerpt, "this line is nested too deeply");
    else
        row_refuse(row, excerpt, "expected one JSON object on each line: %s, at column %d%s",
                   error->text, error->column,
                   json_error_code(error) == json_error_premature_end_of_input
                       ? "; is the line cut off?"
                       : "");
}

static void take_line(LineReader *lines, const char *text, size_t length) {
    Row *row = lines->row;
    while (length > 0 && g_ascii_isspace(text[length - 1]))
        length--;
    if (length == 0)
        return;
    row->line = lines->number;
    row->run->rows++;
    json_error_t error;
    json_t *json = json_loadb(text, length, JSON_REJECT_DUPLICATES, &error);
    const char *key = json_is_object(json) ? set_cells(row, json) : NULL;
    if (json_is_object(json) && !key)
        row->take(row);
    else
        refuse(row, text, length, json ? NULL : &error, key);
    json_decref(json);
}

RowReader *jsonl_reader_new(Row *row) {
    LineReader *lines = POOL_NEW(row->run->pool, LineReader);
    line_reader_init(lines, row);
    lines->take = take_line;
    return &lines->reader;
}
