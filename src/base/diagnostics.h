// Errors and warnings. A diagnostic is data until its sink prints it. This module counts them, and
// drops repeats, allowed warnings, and all beyond a cap.
#ifndef CPLUSC_BASE_DIAGNOSTICS_H
#define CPLUSC_BASE_DIAGNOSTICS_H

#include "base/limits.h"
#include "base/output.h"
#include "base/source.h"

// Every warning: its constant, less WARNING_, and the name that `--allow` takes.
#define EACH_WARNING(X)                                                                            \
    X(MINUS_EQUATION, "minus-equation")                                                            \
    X(NAME_COMPARISON, "name-comparison")                                                          \
    X(OUTSIDE_SORT, "outside-sort")                                                                \
    X(BEYOND_LAST_STEP, "beyond-last-step")                                                        \
    X(REDECLARED, "redeclared")                                                                    \
    X(MAXSTEP_OVERRIDE, "maxstep-override")                                                        \
    X(SHADOWED_MACRO, "shadowed-macro")                                                            \
    X(SUBSORT_COMMA, "subsort-comma")                                                              \
    X(ATTRIBUTE_NONE, "attribute-none")                                                            \
    X(UNSHARED_VARIABLE, "unshared-variable")                                                      \
    X(SKIPPED_LOOKALIKE, "skipped-lookalike")                                                      \
    X(EMPTY_LOG, "empty-log")                                                                      \
    X(UNLISTED, "unlisted")                                                                        \
    X(DEAD_END, "dead-end")                                                                        \
    X(UNFAIR_STATE, "unfair-state")                                                                \
    X(VACUOUS_PART, "vacuous-part")                                                                \
    X(SINGLETON_VARIABLE, "singleton-variable")                                                    \
    X(COMPARE_NONE, "compare-none")                                                                \
    X(NO_STATE, "no-state")                                                                        \
    X(NO_TRANSITION, "no-transition")                                                              \
    X(NEVER_CAUSED, "never-caused")                                                                \
    X(UNUSED, "unused")                                                                            \
    X(DEAD_LAW, "dead-law")                                                                        \
    X(NEVER_EXECUTABLE, "never-executable")                                                        \
    X(POSITIVE_LOOP, "positive-loop")                                                              \
    X(CLASH, "clash")                                                                              \
    X(OPEN_INITIAL_STATE, "open-initial-state")

#define WARNING_CONSTANT(constant, name) WARNING_##constant,
typedef enum { EACH_WARNING(WARNING_CONSTANT) WARNING_COUNT } Warning;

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
    Output *output;         // the caller's writer, if the sink writes to it; else NULL
    GHashTable *allowed_in; // by Source, or NULL for everywhere: the warnings that are off, as bits

    unsigned errors; // refusals at a limit included
    unsigned refusals;
    unsigned warnings;
    GHashTable *reported;   // the identities of the diagnostics so far, to drop repeats
    GHashTable *undeclared; // names already reported as undeclared
    bool muted;             // the last error or warning was withheld, so its notes are too
} Diagnostics;

void diagnostics_init(Diagnostics *diagnostics);
void diagnostics_clear(Diagnostics *diagnostics);

// Resets the counts and the record of repeats, for example before each line of a narrative.
void diagnostics_restart(Diagnostics *diagnostics);

// Whether so many errors were reported that looking for more is pointless, or the call is
// cancelled.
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

// When `pool` is freed, the allowances return to what they are now, so none names a freed file.
void diagnostics_scope_allowances(Diagnostics *diagnostics, Pool *pool);

// For optional work whose errors the user should not see: until diagnostics_resume, nothing is
// delivered, and the counts start from zero.
Diagnostics diagnostics_suspend(Diagnostics *diagnostics);
void diagnostics_resume(Diagnostics *diagnostics, const Diagnostics *suspended);

// In a function with printf's arguments: declares `message` as their text, until the scope ends.
#define FORMAT_MESSAGE(message, format)                                                            \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    g_autofree char *message = g_strdup_vprintf(format, arguments);                                \
    va_end(arguments)

void report_error(Diagnostics *diagnostics, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
// `hint` is a remedy, or NULL. It is printed after the message and "; ".
void report_error_with_hint(Diagnostics *diagnostics, Span span, const char *hint,
                            const char *format, ...) G_GNUC_PRINTF(4, 5);
void report_warning(Diagnostics *diagnostics, Warning warning, Span span, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void report_note(Diagnostics *diagnostics, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);

// The note "'name' is declared here". A built-in name has no place, and gets no note.
void report_declaration(Diagnostics *diagnostics, Span span, const char *name);

void report_detail(Diagnostics *diagnostics, const char *lines);
// Refusals: errors that make the answer `unknown`. report_limit appends the limit and the flag that
// raises it.
void report_limit(Diagnostics *diagnostics, const Limits *limits, Limit limit, Span span,
                  const char *format, ...) G_GNUC_PRINTF(5, 6);
void report_refusal(Diagnostics *diagnostics, Span span, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

#endif
