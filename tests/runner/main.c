// Runs the case files named as arguments, or all of tests/cases/, as one cmocka test a case.
// With CASE set, runs only the cases whose names contain it.
#include "runner/script.h"
#include "support/choice.h"
#include "support/shell.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *write_file(const char *folder, const Step *step) {
    g_autofree char *path = g_build_filename(folder, step->argument, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;
    g_mkdir_with_parents(parent, 0700);
    g_file_set_contents_full(path, step->body->str, -1, G_FILE_SET_CONTENTS_NONE, 0600, &error);
    return error ? g_strdup(error->message) : NULL;
}

// The code that the run at `index` should end with.
static int expected_exit(const GPtrArray *steps, guint index) {
    for (guint i = index + 1; i < steps->len; i++) {
        const Step *step = steps->pdata[i];
        if (step->kind == STEP_RUN)
            break;
        if (step->kind == STEP_EXIT)
            return (int)strtol(step->argument, NULL, 10);
    }
    return 0;
}

static char *check_ending(const ShellResult *result, int expected) {
    const char *mark = shell_crash_mark(result);
    if (mark)
        return g_strdup_printf("the output has '%s'", mark);
    if (result->exit_code != expected)
        return g_strdup_printf("exit code %d, not %d", result->exit_code, expected);
    return NULL;
}

static char *check_lines(const Step *step, const char *output) {
    g_auto(GStrv) lines = g_strsplit(step->body->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!*g_strstrip(*line))
            continue;
        const char *found = strstr(output, *line);
        if (step->kind == STEP_LACKS && found)
            return g_strdup_printf("unwanted: %s", *line);
        if (step->kind == STEP_HAS && !found)
            return g_strdup_printf("missing, or out of order: %s", *line);
        if (found)
            output = found + strlen(*line);
    }
    return NULL;
}

static size_t length_without_final_newlines(const char *text) {
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == '\n')
        length--;
    return length;
}

// Final newlines do not count, so that a blank line may separate cases.
static char *check_whole(const Step *step, const char *output) {
    size_t length = length_without_final_newlines(output);
    if (length == length_without_final_newlines(step->body->str) &&
        strncmp(output, step->body->str, length) == 0)
        return NULL;
    return g_strdup_printf("expected exactly:\n%s", step->body->str);
}

// Returns what went wrong, or NULL.
static char *take_step(const Case *current, guint index, const char *folder, ShellResult *result) {
    const Step *step = current->steps->pdata[index];
    const char *output = step->on_stderr ? result->err : result->out;
    switch (step->kind) {
    case STEP_FILE:
        return write_file(folder, step);
    case STEP_RUN:
        shell_result_clear(result);
        *result = shell_run(folder, step->argument);
        return check_ending(result, expected_exit(current->steps, index));
    case STEP_HAS:
    case STEP_LACKS:
        return output ? check_lines(step, output) : g_strdup("nothing has run");
    case STEP_EXACT:
        return output ? check_whole(step, output) : g_strdup("nothing has run");
    case STEP_EXIT:
        break;
    }
    return NULL;
}

static void run_case(void **state) {
    const Case *current = *state;
    char *folder = shell_folder_new();
    ShellResult result = {0};
    bool failed = false;
    for (guint i = 0; i < current->steps->len && !failed; i++) {
        g_autofree char *fault = take_step(current, i, folder, &result);
        const Step *step = current->steps->pdata[i];
        failed = fault != NULL;
        if (failed)
            fprintf(stderr, "%s:%u: %s\n--- stdout\n%.6000s--- stderr\n%.6000s", current->path,
                    step->line, fault, result.out ? result.out : "", result.err ? result.err : "");
    }
    shell_result_clear(&result);
    shell_folder_free(folder);
    if (failed)
        fail();
}

static int run_files(char **paths) {
    g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func(case_free);
    for (char **path = paths; *path; path++) {
        g_autofree char *fault = script_read(*path, cases);
        if (fault) {
            fprintf(stderr, "%s\n", fault);
            return 2;
        }
    }
    g_autofree struct CMUnitTest *tests = g_new0(struct CMUnitTest, cases->len);
    for (guint i = 0; i < cases->len; i++) {
        Case *listed = cases->pdata[i];
        tests[i] = (struct CMUnitTest){
            .name = listed->name, .test_func = run_case, .initial_state = listed};
    }
    return run_chosen("cases", tests, cases->len);
}

int main(int argc, char **argv) {
    shell_prepare();
    if (argc > 1)
        return run_files(argv + 1);
    glob_t found;
    if (glob("tests/cases/*.test", 0, NULL, &found) != 0) {
        fprintf(stderr, "no tests/cases/*.test: run this from the top of the repository\n");
        return 2;
    }
    int code = run_files(found.gl_pathv);
    globfree(&found);
    return code;
}
