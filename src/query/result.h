// The answer to a question, as data for the reports.
#ifndef CPLUSC_QUERY_RESULT_H
#define CPLUSC_QUERY_RESULT_H

#include "query/explain.h"
#include "query/search.h"

typedef enum {
    VERDICT_SOLUTION,
    VERDICT_NO_SOLUTION,
    VERDICT_HOLDS,
    VERDICT_FAILS,
    VERDICT_VACUOUS,
    VERDICT_UNKNOWN
} Verdict;

typedef struct {
    const char *name;
    Value value;
} NamedValue;

// The verdict for one value of the `by` variables.
typedef struct {
    const char *values;
    Value first;
    Verdict verdict;
} Row;

// A reason to doubt that a verdict means what it seems to.
typedef struct {
    Warning name;
    Span span;
    const char *message;
    const Trace *path; // may be NULL
    GArray *notes;     // of Diagnostic
} ResultWarning;

// What makes a proved invariant inductive, as text.
typedef struct {
    GPtrArray *lemmas; // laws of the form `never F`, one for each orbit
    GPtrArray
        *variables; // for each set of interchangeable objects: the variables that range over it
} Strengthening;

typedef struct {
    const Question *question;
    Verdict verdict;
    bool ok; // it is what was expected
    Engine engine;
    uint32_t shortest, longest; // the lengths that were covered
    uint32_t length;            // of the traces; NO_INDEX if there is no path
    uint32_t cleared;           // if it is unknown: there is no path shorter than this
    const char *count;          // in decimal; NULL if it does not apply
    bool count_is_total;
    GPtrArray *traces;
    GArray *bindings; // of NamedValue
    GArray *rows;
    GPtrArray *answers; // of `find`, in order: each an array with a Value for each variable
    const Conflict *conflict;
    const Strengthening *strengthening; // or NULL
    GPtrArray *warnings;
    const Trace *dead_end; // the path to one, if there was enough work left to check that
    const char *remark;    // such as why the verdict is unknown
} Result;

const char *verdict_name(Verdict verdict);

// Whether the verdict, or that of a row, is unknown.
bool result_has_unknown(const Result *result);

// Whether a limit left it open if the expectation is met.
bool result_is_undecided(const Result *result);

// Starts as unknown.
Result *result_new(Pool *pool, const Question *question);

// Records the values of the property's variables.
void result_bind(Result *result, const Bindings *bindings);

// Searches, and records the engine, the lengths and the paths, but no verdict.
SearchResult result_search(Result *result, Searcher *searcher, const Paths *paths, Request request);

ResultWarning *result_warn(Pool *pool, Result *result, Warning name, Span span,
                           const char *message);
void warning_add_note(ResultWarning *warning, Span span, const char *text);
// `path` is NULL if there was no work left to check it.
void warn_of_dead_end(Task *task, Result *result, const Trace *path, const char *consequence);

#endif
