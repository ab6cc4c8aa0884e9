// A path: a value for every constant at every step.
#ifndef CPLUSC_THEORY_GROUND_TRACE_H
#define CPLUSC_THEORY_GROUND_TRACE_H

#include "theory/ground/theory.h"

typedef struct {
    uint32_t length;
    // For a lasso, the earlier step whose state equals the last, or the last step if that is a dead
    // end. NO_INDEX for a finite path.
    uint32_t loop;
    uint32_t width;      // the number of constants
    uint32_t *positions; // by step and constant; the actions of the last step are unused
} Trace;

Trace *trace_new(Pool *pool, const Signature *signature, uint32_t length);

static inline uint32_t *trace_step(const Trace *trace, uint32_t step) {
    return trace->positions + (size_t)step * trace->width;
}

// An oracle for the grounder.
uint32_t trace_position(const void *trace, uint32_t constant, uint32_t step);

// Checks a path against the definition of a state and of a transition (Artikis, section 2.3), with
// no help from completion or any encoder.
bool trace_is_valid(const Theory *theory, const Trace *trace);

#endif
