// A case file, read into cases and their steps. tests/cases/README.md gives the format.
#ifndef CPLUSC_TESTS_RUNNER_SCRIPT_H
#define CPLUSC_TESTS_RUNNER_SCRIPT_H

#include <glib.h>
#include <stdbool.h>

typedef enum { STEP_FILE, STEP_RUN, STEP_EXIT, STEP_HAS, STEP_LACKS, STEP_EXACT } StepKind;

typedef struct {
    StepKind kind;
    bool on_stderr;
    unsigned line;
    char *argument; // a file's name, a command or an exit code
    GString *body;
} Step;

typedef struct {
    char *name;
    const char *path;
    GPtrArray *steps;
} Case;

// Appends the file's cases. Returns a message if it is unreadable or malformed, else NULL.
char *script_read(const char *path, GPtrArray *cases);
void case_free(void *test_case);

#endif
