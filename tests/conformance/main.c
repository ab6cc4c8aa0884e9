// Checks each row of expected.tsv and languages.tsv in the corpus folder named as the argument:
// other people's input files, with the verdict, length and number of solutions that other programs
// gave. With CASE set, runs only the rows whose names contain it.
#include "support/choice.h"
#include "support/shell.h"

#include <jansson.h>
#include <stdio.h>

// A table has some of these columns, in any order.
enum { FILES, ONE_FILE, LANGUAGE, LABEL, VERDICT, LENGTH, SOLUTIONS, STATES, TRANSITIONS, COLUMNS };
static const char *const headings[COLUMNS] = {"files",     "file",    "language",
                                              "label",     "verdict", "length",
                                              "solutions", "states",  "transitions"};

typedef struct {
    const char *corpus;
    char **columns;
    char *name;
} Row;

static void row_free(void *data) {
    Row *row = data;
    g_strfreev(row->columns);
    g_free(row->name);
    g_free(row);
}

// A blank column is not known. A large count is a string.
static gboolean agrees(const char *expected, const json_t *result, const char *key) {
    const json_t *value = json_object_get(result, key);
    g_autofree char *found =
        json_is_integer(value) ? g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value))
                               : g_strdup(json_string_value(value));
    return !*expected || g_strcmp0(found, expected) == 0;
}

static void check_row(void **state) {
    const Row *row = *state;
    char **column = row->columns;
    char *input = g_strconcat(column[FILES], column[ONE_FILE],
                              *column[LANGUAGE] ? " --language " : "", column[LANGUAGE], NULL);
    char *command =
        *column[STATES]
            ? g_strdup_printf("cplusc graph %s --all-states --count --format json", input)
            : g_strdup_printf("cplusc check %s --label '%s' --format json%s", input, column[LABEL],
                              *column[SOLUTIONS] ? " --count" : "");
    ShellResult ran = shell_run(row->corpus, command);
    json_t *answer = json_loads(ran.out, 0, NULL);
    const json_t *results = json_object_get(answer, "results");
    const json_t *result = json_array_get(results, 0);
    gboolean passed = ran.exit_code == 0 && !shell_crash_mark(&ran) &&
                      json_array_size(results) == (*column[STATES] ? 0 : 1) &&
                      agrees(column[STATES], answer, "states") &&
                      agrees(column[TRANSITIONS], answer, "transitions") &&
                      agrees(column[VERDICT], result, "verdict") &&
                      agrees(column[LENGTH], result, "length") &&
                      agrees(column[SOLUTIONS], result, "count");
    if (!passed)
        fprintf(stderr,
                "%s\nexpected %s, length '%s', count '%s', states '%s', transitions '%s'; exit "
                "code %d\n%.600s\n%.3000s",
                command, column[VERDICT], column[LENGTH], column[SOLUTIONS], column[STATES],
                column[TRANSITIONS], ran.exit_code, ran.out, ran.err);
    json_decref(answer);
    shell_result_clear(&ran);
    g_free(command);
    g_free(input);
    assert_true(passed);
}

// The cells under `headings`, with "" for a column or cell that the table lacks.
static char **columns_of(char **table_headings, const char *line) {
    g_auto(GStrv) cells = g_strsplit(line, "\t", -1);
    char **columns = g_new0(char *, COLUMNS + 1);
    for (int column = 0; column < COLUMNS; column++) {
        guint i = 0;
        while (cells[i] && table_headings[i] && !g_str_equal(table_headings[i], headings[column]))
            i++;
        columns[column] = g_strdup(cells[i] && table_headings[i] ? cells[i] : "");
    }
    return columns;
}

static void read_rows(const char *corpus, const char *table, GPtrArray *rows) {
    g_autofree char *path = g_build_filename(corpus, table, NULL);
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error))
        g_error("%s", error->message);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    g_auto(GStrv) table_headings = g_strsplit(lines[0], "\t", -1);
    for (guint i = 1; i < g_strv_length(lines); i++) {
        char **columns = columns_of(table_headings, lines[i]);
        if (!*columns[VERDICT] && !*columns[STATES])
            g_error("%s:%u: expected a verdict or a number of states", path, i + 1);
        Row *row = g_new(Row, 1);
        *row = (Row){corpus, columns,
                     g_strdup_printf("%s%s: %s", columns[FILES], columns[ONE_FILE],
                                     *columns[STATES] ? "graph" : columns[LABEL])};
        g_ptr_array_add(rows, row);
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s CORPUS\n", argv[0]);
        return 2;
    }
    shell_prepare();
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(row_free);
    read_rows(argv[1], "expected.tsv", rows);
    read_rows(argv[1], "languages.tsv", rows);
    g_autofree struct CMUnitTest *tests = g_new0(struct CMUnitTest, rows->len);
    for (guint i = 0; i < rows->len; i++) {
        Row *row = rows->pdata[i];
        tests[i] =
            (struct CMUnitTest){.name = row->name, .test_func = check_row, .initial_state = row};
    }
    return run_chosen("conformance", tests, rows->len);
}
