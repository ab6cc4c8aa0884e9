// CSV, by libcsv. Until the separator is known, there is a parser for each that is possible, and
// each collects whole rows. The first to find the headings, or without any the one that finds most
// cells, reads the rest, and copies only the wanted cells.
#include "run/log/lines.h"

#include "base/append.h"
#include "base/spelling.h"

#include <csv.h>

enum { MOST_SEPARATORS = 4, MOST_TITLE_LINES = 1000, PARSER_BLOCK = 1 << 16 };

typedef struct {
    struct csv_parser parser;
    GPtrArray *cells; // of GString
    bool has_row;
    int64_t first_line; // of that row
} Candidate;

typedef struct {
    LineReader lines;
    Candidate candidates[MOST_SEPARATORS];
    uint32_t candidate_count;
    uint32_t named; // columns that are known by their headings

    // The row that was most like the heading, for the error if there is none.
    GPtrArray *nearest;
    uint32_t nearest_matches;
    int64_t nearest_line;

    struct csv_parser *parser; // the chosen one
    uint32_t *positions;       // by column, from 0
    Cell **wanted;             // by position
    uint32_t wanted_count;
    uint32_t width; // of the heading; NO_INDEX without one

    uint32_t position;       // of the next cell
    uint32_t filled;         // the position after the last cell that is not empty
    size_t row_bytes;        // of a row that has not ended
    bool is_unended;         // the last row has no line break
    char line[LONGEST_CELL]; // a row without quotes, with a zero byte after each wanted cell
} CsvReader;

static void take_cell(void *text, size_t length, void *context) {
    CsvReader *csv = context;
    uint32_t position = csv->position++;
    if (length == 0)
        return;
    csv->filled = position + 1;
    if (position < csv->wanted_count && csv->wanted[position])
        cell_set(csv->wanted[position], text, length);
}

// A column may be named by its heading and by its number.
static void copy_shared_cells(CsvReader *csv) {
    Row *row = csv->lines.row;
    FOR_INDEX (i, row->mapping->columns->len) {
        const Cell *read = csv->wanted[csv->positions[i]];
        if (read->length > 0)
            cell_refer(&row->cells[i], read->text, read->length);
    }
}

static void forget_row(CsvReader *csv) {
    row_clear(csv->lines.row);
    csv->position = csv->filled = 0;
    csv->row_bytes = 0;
}

static void take_row(G_GNUC_UNUSED int terminator, void *context) {
    CsvReader *csv = context;
    Row *row = csv->lines.row;
    if (csv->named > 0 && csv->named < row->mapping->columns->len)
        copy_shared_cells(csv);
    row->run->rows += csv->filled > 0;
    if (csv->filled > csv->width)
        row_refuse(row, NULL,
                   "this row has %u cells, and the heading has %u; expected quotes around a cell "
                   "that has a '%c'",
                   csv->filled, csv->width, csv_get_delim(csv->parser));
    else if (csv->filled > 0 && csv->is_unended && csv->named > 0 && csv->position < csv->width)
        row_refuse(row, NULL, "the file ends after %u of this row's %u cells; is it cut off?",
                   csv->position, csv->width);
    else if (csv->filled > 0)
        row->take(row);
    forget_row(csv);
}

static void collect_cell(void *text, size_t length, void *context) {
    list_add(((Candidate *)context)->cells, g_string_new_len(text, (gssize)length));
}

static void collect_row(G_GNUC_UNUSED int terminator, void *context) {
    ((Candidate *)context)->has_row = true;
}

static const char *cell_text(const GPtrArray *cells, uint32_t position) {
    return ((const GString *)cells->pdata[position])->str;
}

static uint32_t find_heading(const GPtrArray *cells, const char *heading, uint32_t from) {
    for (uint32_t i = from; heading && i < cells->len; i++) {
        if (g_str_equal(cell_text(cells, i), heading))
            return i;
    }
    return NO_INDEX;
}

static uint32_t count_headings(const Row *row, const GPtrArray *cells) {
    uint32_t count = 0;
    FOR_INDEX (i, row->mapping->columns->len)
        count += find_heading(cells, row_column(row, i)->heading, 0) != NO_INDEX;
    return count;
}

static void free_cell(void *cell) {
    g_string_free(cell, TRUE);
}

// NULL if no heading is like it.
static char *heading_hint(const char *wanted, const char *const *headings) {
    for (const char *const *heading = headings; *heading; heading++) {
        if (g_ascii_strcasecmp(*heading, wanted) == 0)
            return g_strdup_printf("the heading '%s' differs in case", *heading);
    }
    return spelling_hint(wanted, headings);
}

static void report_missing_column(CsvReader *csv) {
    Row *row = csv->lines.row;
    if (csv->nearest->len == 0) {
        row_abandon(row, "",
                    "the log is empty; expected a row with the headings that ':- log' names");
        return;
    }
    g_autoptr(GPtrArray) headings = g_ptr_array_new();
    FOR_EACH (const GString, cell, csv->nearest)
        list_add(headings, cell->str);
    list_add(headings, NULL);
    g_autofree char *all = g_strjoinv(", ", (char **)headings->pdata);
    row->line = csv->nearest_line;
    FOR_INDEX (i, row->mapping->columns->len) {
        const char *heading = row_column(row, i)->heading;
        if (!heading || find_heading(csv->nearest, heading, 0) != NO_INDEX)
            continue;
        g_autofree char *hint = heading_hint(heading, (const char *const *)headings->pdata);
        row_abandon(row, all, "there is no column '%s'; %s", heading,
                    hint ? hint : "expected a row with all the headings that ':- log' names");
        return;
    }
}

static void choose(CsvReader *csv, Candidate *candidate) {
    Row *row = csv->lines.row;
    const GArray *columns = row->mapping->columns;
    const GPtrArray *cells = candidate->cells;
    row->line = candidate->first_line;
    csv->parser = &candidate->parser;
    csv->width = csv->named > 0 ? cells->len : NO_INDEX;
    csv->positions = POOL_MANY(row->run->pool, uint32_t, columns->len);
    FOR_INDEX (i, columns->len) {
        const LogColumn *column = row_column(row, i);
        csv->positions[i] =
            column->heading ? find_heading(cells, column->heading, 0) : column->number - 1;
        csv->wanted_count = MAX(csv->wanted_count, csv->positions[i] + 1);
        if (find_heading(cells, column->heading, csv->positions[i] + 1) != NO_INDEX) {
            row_abandon(row, "", "two columns are headed '%s'; expected one", column->heading);
            return;
        }
    }
    csv->wanted = POOL_MANY(row->run->pool, Cell *, csv->wanted_count);
    FOR_INDEX (i, columns->len)
        csv->wanted[csv->positions[i]] = &row->cells[i];
    csv->row_bytes = 0;
    if (csv->named > 0)
        return;
    FOR_EACH (const GString, cell, cells)
        take_cell(cell->str, cell->len, csv);
    take_row(0, csv);
}

static void choose_among_rows(CsvReader *csv) {
    Candidate *best = NULL;
    FOR_INDEX (i, csv->candidate_count) {
        Candidate *candidate = &csv->candidates[i];
        if (candidate->has_row && count_headings(csv->lines.row, candidate->cells) == csv->named &&
            (!best || candidate->cells->len > best->cells->len))
            best = candidate;
    }
    if (best) {
        choose(csv, best);
        return;
    }
    FOR_INDEX (i, csv->candidate_count) {
        Candidate *candidate = &csv->candidates[i];
        if (!candidate->has_row)
            continue;
        uint32_t matches = count_headings(csv->lines.row, candidate->cells);
        if (matches > csv->nearest_matches ||
            (matches == csv->nearest_matches && candidate->cells->len > csv->nearest->len)) {
            GPtrArray *former = csv->nearest;
            csv->nearest = candidate->cells;
            csv->nearest_matches = matches;
            csv->nearest_line = candidate->first_line;
            candidate->cells = former;
        }
        g_ptr_array_set_size(candidate->cells, 0);
        candidate->has_row = false;
        candidate->first_line = 0;
    }
}

static void init_parser(struct csv_parser *parser, char separator) {
    csv_init(parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(parser, (unsigned char)separator);
    csv_set_blk_size(parser, PARSER_BLOCK);
}

static void restart_parser(struct csv_parser *parser) {
    char separator = (char)csv_get_delim(parser);
    csv_free(parser);
    init_parser(parser, separator);
}

static void refuse_quote(CsvReader *csv, const char *text, size_t length) {
    g_autoptr(Pool) scratch = pool_new();
    Row *row = csv->lines.row;
    // The rows that the open quote has swallowed cannot be read again.
    if (row->line < csv->lines.number)
        row_abandon(row, NULL,
                    "a quote in this row is not closed where its cell ends, on line "
                    "%" G_GINT64_FORMAT " or before",
                    csv->lines.number);
    else
        row_refuse(row, line_excerpt(scratch, text, length),
                   "a quote is out of place; expected quotes around the whole cell, and \"\" for "
                   "a quote inside it");
}

static bool is_blank(const char *text, size_t length) {
    while (length > 0 && g_ascii_isspace(text[length - 1]))
        length--;
    return length == 0;
}

// A line that is no CSV under a separator is a title, or has another separator.
static void try_separators(CsvReader *csv, const char *text, size_t length) {
    uint32_t failures = 0;
    FOR_INDEX (i, csv->candidate_count) {
        Candidate *candidate = &csv->candidates[i];
        if (candidate->first_line == 0 && is_blank(text, length))
            continue;
        candidate->first_line = candidate->first_line ? candidate->first_line : csv->lines.number;
        if (csv_parse(&candidate->parser, text, length, collect_cell, collect_row, candidate) ==
            length)
            continue;
        restart_parser(&candidate->parser);
        g_ptr_array_set_size(candidate->cells, 0);
        csv->lines.row->line = candidate->first_line;
        candidate->first_line = 0;
        failures++;
    }
    if (csv->named == 0 && failures == csv->candidate_count)
        refuse_quote(csv, text, length);
    choose_among_rows(csv);
    if (!csv->parser && csv->named > 0 && csv->lines.number > MOST_TITLE_LINES)
        report_missing_column(csv);
}

static bool is_padding(char byte) {
    return (unsigned char)byte <= ' ' && (byte == ' ' || byte == '\t');
}

// A whole row without quotes is only cut at its separators. That gives the cells that libcsv would
// give, in a third of the time.
static void split_row(CsvReader *csv, const char *text, size_t length) {
    char *line = csv->line;
    copy_bytes(line, text, length);
    Cell *const *wanted = csv->wanted;
    uint32_t wanted_count = csv->wanted_count;
    int separator = csv->parser->delim_char;
    uint32_t position = 0, filled = 0;
    for (size_t next = 0; next <= length; position++) {
        const char *found = memchr(text + next, separator, length - next);
        size_t start = next, stop = found ? (size_t)(found - text) : length;
        next = stop + 1;
        while (start < stop && is_padding(text[start]))
            start++;
        if (start == stop)
            continue;
        filled = position + 1;
        if (position >= wanted_count || !wanted[position])
            continue;
        while (is_padding(text[stop - 1]))
            stop--;
        line[stop] = '\0';
        cell_refer(wanted[position], line + start, stop - start);
    }
    csv->position = position;
    csv->filled = filled;
    take_row(0, csv);
}

static void parse_line(CsvReader *csv, const char *text, size_t length) {
    LineReader *lines = &csv->lines;
    if (csv->row_bytes == 0)
        lines->row->line = lines->number;
    else if (!row_allows(lines->row, LIMIT_FILE, csv->row_bytes + length,
                         "this row is too long (is a quote left open?)"))
        return;
    // libcsv calls nothing for a blank line, so the count would not be reset.
    if (csv->row_bytes > 0 || !g_ascii_isspace(*text) || !is_blank(text, length))
        csv->row_bytes += length;
    if (!csv->parser) {
        try_separators(csv, text, length);
    } else if (csv_parse(csv->parser, text, length, take_cell, take_row, csv) < length) {
        lines->row->run->rows++;
        refuse_quote(csv, text, length);
        restart_parser(csv->parser);
        forget_row(csv);
    }
}

static void take_line(LineReader *lines, const char *text, size_t length) {
    CsvReader *csv = (CsvReader *)lines;
    if (csv->parser && csv->row_bytes == 0 && length <= sizeof csv->line &&
        (text[length - 1] == '\n' || text[length - 1] == '\r') && !memchr(text, '"', length)) {
        lines->row->line = lines->number;
        split_row(csv, text, length - 1);
    } else {
        parse_line(csv, text, length);
    }
}

static void finish(LineReader *lines) {
    CsvReader *csv = (CsvReader *)lines;
    bool has_open_quote = true;
    csv->is_unended = true;
    if (csv->parser) {
        has_open_quote = csv_fini(csv->parser, take_cell, take_row, csv) != 0;
    } else {
        FOR_INDEX (i, csv->candidate_count)
            has_open_quote &= csv_fini(&csv->candidates[i].parser, collect_cell, collect_row,
                                       &csv->candidates[i]) != 0;
        choose_among_rows(csv);
    }
    if (has_open_quote)
        row_abandon(lines->row, NULL, "a quote in this row is never closed; is the file cut off?");
    else if (!csv->parser && csv->named > 0)
        report_missing_column(csv);
}

static void release(void *data) {
    CsvReader *csv = data;
    FOR_INDEX (i, csv->candidate_count) {
        csv_free(&csv->candidates[i].parser);
        g_ptr_array_unref(csv->candidates[i].cells);
    }
    g_ptr_array_unref(csv->nearest);
}

RowReader *csv_reader_new(Row *row) {
    CsvReader *csv = POOL_NEW(row->run->pool, CsvReader);
    line_reader_init(&csv->lines, row);
    csv->lines.take = take_line;
    csv->lines.finish = finish;
    csv->nearest = g_ptr_array_new_with_free_func(free_cell);
    const char given[] = {row->mapping->separator, '\0'};
    for (const char *separator = *given ? given : ",;\t|"; *separator; separator++) {
        Candidate *candidate = &csv->candidates[csv->candidate_count++];
        init_parser(&candidate->parser, *separator);
        candidate->cells = g_ptr_array_new_with_free_func(free_cell);
    }
    FOR_INDEX (i, row->mapping->columns->len)
        csv->named += row_column(row, i)->heading != NULL;
    pool_adopt(row->run->pool, csv, release);
    return &csv->lines.reader;
}
