// The libFuzzer targets, one for each kind of input; FUZZ_TARGET picks one. They use cplusc.h
// alone. The length of an input picks the formats and engines, so a seed is a plain file.
#include "cplusc.h"

#include <glib.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_QUERIES = 6 };

#define PICK(input, ...)                                                                           \
    ((const char *[]){__VA_ARGS__})[(input)->length % G_N_ELEMENTS(((const char *[]){__VA_ARGS__}))]

typedef struct {
    const char *name, *text;
    size_t length;
} Input;

// Reads every byte, so that ASan sees them.
static void expect_text(const char *text, size_t length, void *context) {
    (void)context;
    if (!g_utf8_validate_len(text, length, NULL))
        g_error("this output is not UTF-8: %.*s", (int)length, text);
}

static void check_all(cplusc_spec *spec, const Input *input) {
    cplusc_spec_set(spec, "format", PICK(input, "text", "json", "junit"));
    cplusc_spec_set(spec, "engine", PICK(input, "auto", "sat", "bdd", "ic3"));
    cplusc_spec_set(spec, "count", PICK(input, "no", "no", "no", "no", "yes"));
    cplusc_spec_set(spec, "why", "yes");
    cplusc_report *report = cplusc_report_new(spec, expect_text, NULL);
    for (size_t query = 0; query < MIN(cplusc_query_count(spec), MOST_QUERIES); query++) {
        cplusc_result *result = cplusc_check(spec, query);
        cplusc_report_add(report, cplusc_result_text(result), cplusc_result_status(result));
        cplusc_result_free(result);
    }
    cplusc_report_finish(report);
    cplusc_spec_set(spec, "format", PICK(input, "dimacs", "aiger", "smv"));
    cplusc_export(spec, 0, NULL, NULL);
}

static cplusc_run *start_run(cplusc_spec *spec, const Input *input) {
    cplusc_spec_set(spec, "format", PICK(input, "text", "json", "csv", "html"));
    cplusc_spec_set(spec, "why", PICK(input, "no", "no", "yes"));
    return cplusc_run_new(spec, "fuzz.events", expect_text, NULL);
}

static void end_run(cplusc_run *run) {
    static const char *const lines[] = {"1000 true", "1001 take(ann)", "1002 why busy", "2000"};
    for (size_t i = 0; run && i < G_N_ELEMENTS(lines); i++)
        cplusc_run_step(run, lines[i]);
    if (run)
        cplusc_run_finish(run, NULL);
    cplusc_run_free(run);
}

static void try_spec(cplusc_spec *spec, const Input *input) {
    cplusc_spec_add_text(spec, CPLUSC_SPEC, input->name, input->text, input->length);
    if (cplusc_spec_compile(spec) != CPLUSC_OK)
        return;
    check_all(spec, input);
    cplusc_lint(spec);
    cplusc_spec_set(spec, "format", PICK(input, "dot", "json"));
    cplusc_graph(spec, expect_text, NULL);
    end_run(start_run(spec, input));
}

static void try_queries(cplusc_spec *spec, const Input *input) {
    cplusc_spec_add_text(spec, CPLUSC_QUERIES, input->name, input->text, input->length);
    if (cplusc_spec_load(spec) == CPLUSC_OK)
        check_all(spec, input);
}

// At a prompt the run goes on after a bad line.
static void try_narrative(cplusc_spec *spec, const Input *input) {
    cplusc_spec_set(spec, "prompt", PICK(input, "yes", "yes", "yes", "yes", "no"));
    cplusc_run *run = start_run(spec, input);
    size_t half = input->length / 2;
    cplusc_run_feed(run, input->text, half, true);
    cplusc_run_feed(run, input->text + half, input->length - half, false);
    g_autofree char *fluent = g_strndup(input->text, MIN(input->length, 20));
    cplusc_run_value(run, fluent);
    end_run(run);
}

static void try_state(cplusc_spec *spec, const Input *input) {
    g_autofree char *path = NULL;
    int descriptor = g_file_open_tmp("cplusc-fuzz-XXXXXX", &path, NULL);
    if (descriptor < 0 || write(descriptor, input->text, input->length) != (ssize_t)input->length)
        g_error("cannot write a temporary file");
    close(descriptor);
    cplusc_run *run = start_run(spec, input);
    cplusc_run_resume(run, path);
    g_unlink(path);
    end_run(run);
}

static const struct {
    const char *name, *file;
    void (*try_input)(cplusc_spec *spec, const Input *input);
    bool needs_base;
} targets[] = {
    {"spec", "fuzz.cp", try_spec, false},     {"query", "fuzz.q", try_queries, true},
    {"narrative", NULL, try_narrative, true}, {"mu", "fuzz.mu", try_queries, true},
    {"dr", "fuzz.dr", try_queries, true},     {"kb", "fuzz.kb", try_spec, true},
    {"state", NULL, try_state, true},
};

static cplusc_spec *spec_with_low_limits(void) {
    static const char *const limits[] = {
        "nesting=100", "macro=5000",   "sort=40",     "atoms=300",   "instances=20000",
        "gates=5000",  "length=8",     "nodes=20000", "states=100",  "graph=20",
        "repairs=5",   "work=2000000", "rounds=200",  "solutions=20"};
    cplusc_spec *spec = cplusc_spec_new();
    cplusc_spec_on_diagnostic(spec, expect_text, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        cplusc_spec_set(spec, "limit", limits[i]);
    return spec;
}

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length) {
    size_t chosen = 0;
    while (g_strcmp0(targets[chosen].name, g_getenv("FUZZ_TARGET")) != 0) {
        if (++chosen == G_N_ELEMENTS(targets))
            g_error("FUZZ_TARGET names no target");
    }
    // An input must not lead to other files.
    for (size_t i = 0; i + strlen("include") <= length; i++) {
        if (memcmp(data + i, "include", strlen("include")) == 0)
            return 0;
    }
    cplusc_spec *spec = spec_with_low_limits();
    if (targets[chosen].needs_base)
        cplusc_spec_add_file(spec, CPLUSC_SPEC, "tests/fuzz/base.cp");
    targets[chosen].try_input(spec, &(Input){targets[chosen].file, (const char *)data, length});
    cplusc_spec_free(spec);
    return 0;
}
