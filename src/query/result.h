// The answer to a question.
#ifndef CPLUSC_QUERY_RESULT_H
#define CPLUSC_QUERY_RESULT_H

#include "query/conflict.h"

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

typedef struct {
    const Question *question;
    Verdict verdict;
    bool ok; // it is what was expected
    Engine engine;
    uint32_t shortest, longest; // the lengths that were covered
    uint32_t length;            // of the traces; NO_INDEX if there is no path
    const char *count;          // in decimal; NULL if it does not apply
    bool count_is_total;
    GPtrArray *traces;
    GArray *bindings; // of NamedValue
    GArray *rows;
    const Conflict *conflict;
    bool has_dead_end;
    const Trace *dead_end; // the path to it, if there was enough work left to check that
    const char *remark;    // such as why the verdict is unknown
} Result;

const char *verdict_name(Verdict verdict);

// Whether it is unknown if the result is as expected.
bool result_is_undecided(const Result *result);

// Starts as unknown.
Result *result_new(Pool *pool, const Question *question);

// Records the values of the property's variables.
void result_bind(Result *result, const Bindings *bindings);

// NULL if the question turns out to be bad input.
Result *answer(Pool *pool, Model *model, const Question *question);

#endif
