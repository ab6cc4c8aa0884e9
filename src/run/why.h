// In: a formula, and the state of a run. Out: why the formula is true or false there, down to the
// laws and the events that made it so.
#ifndef CPLUSC_RUN_WHY_H
#define CPLUSC_RUN_WHY_H

#include "run/stepper.h"

typedef struct {
    uint32_t depth;
    const char *text;
    Span place; // of the law that is quoted, if any
} Reason;

// `test` is that of the formula, which has no free variables. Returns an array of Reason.
GArray *why(Pool *pool, Stepper *stepper, const Expr *formula, Test *test);

// The monitor's formula with an instance's `values`, by slot, and then `facts` unless that is NULL.
GArray *why_violated(Pool *pool, const Signature *signature, const Monitor *monitor,
                     const Value *values, const char *facts);

#endif
