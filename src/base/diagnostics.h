// Errors and warnings. Each is data until the sink that it goes to prints it. Here they are
// counted, and repeats, floods and allowed warnings are dropped.
#ifndef CPLUSC_BASE_DIAGNOSTICS_H
#define CPLUSC_BASE_DIAGNOSTICS_H

#include "base/limits.h"
#include "base/output.h"
#include "base/source.h"

typedef enum {
    WARNING_MINUS_EQUATION,
    WARNING_NAME_COMPARISON,
    WARNING_OUTSIDE_SORT,
    WARNING_BEYOND_LAST_STEP,
    WARNING_REDECLARED,
    WARNING_MAXSTEP_OVERRIDE,
    WARNING_SHADOWED_MACRO,
    WARNING_SUBSORT_COMMA,
    WARNING_ATTRIBUTE_NONE,
    WARNING_UNSHARED_VARIABLE,
    WARNING_DEAD_END,
    WARNING_UNFAIR_STATE,
    WARNING_VACUOUS_PART,
    WARNING_SINGLETON_VARIABLE,
    WARNING_COMPARE_NONE,
    WARNING_NO_STATE,
    WARNING_NO_TRANSITION,
    WARNING_NEVER_CAUSED,
    WARNING_UNUSED,
    WARNING_DEAD_LAW,
    WARNING_NEVER_EXECUTABLE,
    WARNING_CLASH,
    WARNING_OPEN_INITIAL_STATE,
    WARNING_COUNT
} Warning;

// A detail is lines that belong to the diagnostic before it, such as a path.
typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE, SEVERITY_DETAIL } Severity;

typedef struct {
    Severity severity;
    Span span;
    Warning name; // of a warning
    const char *message;
    const char *hint; // the remedy; may be NULL
} Diagnostic;

// The diagnostic's strings last only for the call.
typedef void DiagnosticSink(const Diagnostic *diagnostic, void *context);

typedef struct {
    DiagnosticSink *sink; // NULL: discard
    void *context;
    Output *output; // where the sink writes in the end; NULL if not to the caller
    bool allowed[WARNING_COUNT];
    GHashTable *allowed_in; // by Source: the warnings that are off there, as bits

    unsigned errors; // refusals at a limit included
    unsigned refusals;
    unsigned warnings;
    GHashTable *said;
    GHashTable *undeclared; // names that have had their one error
    bool muted;             // the last error or warning was withheld, so its notes are too
} Diagnostics;

void diagnostics_init(Diagnostics *diagnostics);
void diagnostics_clear(Diagnostics *diagnostics);

// Forgets what was reported, before a piece of work that is judged on its own.
void diagnostics_restart(Diagnostics *diagnostics);

// Whether so many errors were reported that looking for more is pointless.
bool diagnostics_at_cap(const Diagnostics *diagnostics);

// Whether such a warning would be reported, and so is worth looking for.
bool diagnostics_want(const Diagnostics *diagnostics, Warning warning);
bool diagnostics_want_at(const Diagnostics *diagnostics, Warning warning, Span span);

// Hands a diagnostic to the sink, uncounted.
void diagnostics_deliver(const Diagnostics *diagnostics, Diagnostic diagnostic);
const char *warning_name(Warning warning);
// The caller frees the text.
char *diagnostic_render(const Diagnostic *diagnostic, bool colour);
// The first line of a rendered diagnostic, without colour. The caller frees it.
char *diagnostic_summary(const char *rendered);

// An unknown name is an error at `span`, and gives WARNING_COUNT.
Warning warning_named(Diagnostics *diagnostics, const char *name, Span span);
// Switches a warning off in a file, or with NULL everywhere.
void diagnostics_allow(Diagnostics *diagnostics, Warning warning, const Source *file);

// For optional work, whose errors and refusals concern nobody: until diagnostics_resume, nothing is
// delivered, and the counts start from zero.
Diagnostics diagnostics_suspend(Diagnostics *diagnostics);
void diagnostics_resume(Diagnostics *diagnostics, const Diagnostics *suspended);

void report_error(Diagnostics *diagnostics, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
void report_error_with_hint(Diagnostics *diagnostics, Span span, const char *hint,
                            const char *format, ...) G_GNUC_PRINTF(4, 5);
void report_warning(Diagnostics *diagnostics, Warning warning, Span span, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void report_note(Diagnostics *diagnostics, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);

void report_detail(Diagnostics *diagnostics, const char *lines);
// Errors that leave the answer undecided. The first adds the limit and the flag that raises it.
void report_limit(Diagnostics *diagnostics, const Limits *limits, Limit limit, Span span,
                  const char *format, ...) G_GNUC_PRINTF(5, 6);
void report_refusal(Diagnostics *diagnostics, Span span, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

#endif
