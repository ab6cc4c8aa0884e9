#include "runner/script.h"

#include <string.h>

static const struct {
    const char *words; // a final space means that an argument follows
    StepKind kind;
    bool on_stderr;
} DIRECTIVES[] = {
    {"file ", STEP_FILE, false},     {"run ", STEP_RUN, false},
    {"exit ", STEP_EXIT, false},     {"out", STEP_HAS, false},
    {"err", STEP_HAS, true},         {"not out", STEP_LACKS, false},
    {"not err", STEP_LACKS, true},   {"exact out", STEP_EXACT, false},
    {"exact err", STEP_EXACT, true},
};

static void step_free(void *data) {
    Step *step = data;
    g_free(step->argument);
    g_string_free(step->body, TRUE);
    g_free(step);
}

void case_free(void *test_case) {
    Case *freed = test_case;
    g_free(freed->name);
    g_ptr_array_unref(freed->steps);
    g_free(freed);
}

static Step *step_new(const char *text, unsigned line) {
    for (size_t i = 0; i < G_N_ELEMENTS(DIRECTIVES); i++) {
        const char *words = DIRECTIVES[i].words;
        if (g_str_has_suffix(words, " ") ? !g_str_has_prefix(text, words)
                                         : strcmp(text, words) != 0)
            continue;
        Step *step = g_new(Step, 1);
        *step = (Step){DIRECTIVES[i].kind, DIRECTIVES[i].on_stderr, line,
                       g_strdup(text + strlen(words)), g_string_new(NULL)};
        return step;
    }
    return NULL;
}

static bool is_blank(const char *text) {
    return text[strspn(text, " \t\n")] == '\0';
}

static const char *step_fault(const Step *step, bool after_run) {
    if (step->kind != STEP_FILE && step->kind != STEP_RUN && !after_run)
        return "a check must follow a run";
    if ((step->kind == STEP_RUN || step->kind == STEP_EXIT) && !is_blank(step->body->str))
        return "this step takes no further lines";
    if ((step->kind == STEP_HAS || step->kind == STEP_LACKS) && is_blank(step->body->str))
        return "this check has no lines, so it cannot fail";
    if (step->kind == STEP_EXIT &&
        !g_ascii_string_to_signed(step->argument, 10, 0, 255, NULL, NULL))
        return "an exit code is a number up to 255";
    return NULL;
}

static char *case_fault(const Case *checked) {
    bool after_run = false;
    for (guint i = 0; i < checked->steps->len; i++) {
        const Step *step = checked->steps->pdata[i];
        const char *fault = step_fault(step, after_run);
        if (fault)
            return g_strdup_printf("%s:%u: %s", checked->path, step->line, fault);
        after_run |= step->kind == STEP_RUN;
    }
    return after_run ? NULL : g_strdup_printf("'%s' runs nothing", checked->name);
}

char *script_read(const char *path, GPtrArray *cases) {
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error))
        return g_strdup(error->message);
    g_autofree char *topic = g_path_get_basename(path);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    guint first = cases->len;
    Case *current = NULL;
    Step *step = NULL;
    for (unsigned i = 0; lines[i] && (lines[i][0] || lines[i + 1]); i++) {
        char *line = lines[i];
        if (g_str_has_prefix(line, "=== ")) {
            current = g_new(Case, 1);
            *current = (Case){g_strdup_printf("%s: %s", topic, line + 4), path,
                              g_ptr_array_new_with_free_func(step_free)};
            g_ptr_array_add(cases, current);
            step = NULL;
        } else if (current && g_str_has_prefix(line, "--- ")) {
            step = step_new(g_strchomp(line + 4), i + 1);
            if (!step)
                return g_strdup_printf("%s:%u: unknown step '%s'", path, i + 1, line);
            g_ptr_array_add(current->steps, step);
        } else if (step) {
            g_string_append_printf(step->body, "%s\n", line);
        } else if (line[0] != '#' && !is_blank(line)) {
            return g_strdup_printf("%s:%u: this line belongs to no step", path, i + 1);
        }
    }
    char *fault = first == cases->len ? g_strdup_printf("%s has no cases", path) : NULL;
    for (guint i = first; i < cases->len && !fault; i++)
        fault = case_fault(cases->pdata[i]);
    return fault;
}
