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

// Two lines: the monitor's formula with an instance's `values`, by slot, and the fluents that it
// reads, with what set them.
GArray *why_violated(Pool *pool, Stepper *stepper, const Monitor *monitor, const Value *values);

#endif
