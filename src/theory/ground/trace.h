// A path: a value for every constant at every step.
#ifndef CPLUSC_THEORY_GROUND_TRACE_H
#define CPLUSC_THEORY_GROUND_TRACE_H

#include "theory/ground/theory.h"

typedef struct {
    uint32_t length;
    uint32_t loop; // of a lasso: an earlier step whose state equals the last, or the last if it is
                   // a dead end; else NO_INDEX
    uint32_t width;
    uint32_t *positions; // the actions of the last step mean nothing
} Trace;

Trace *trace_new(Pool *pool, const Signature *signature, uint32_t length);

static inline uint32_t *trace_step(const Trace *trace, uint32_t step) {
    return trace->positions + (size_t)step * trace->width;
}

// An oracle for the grounder.
uint32_t trace_position(const void *trace, uint32_t constant, uint32_t step);

// Checks a path against the definition of a state and of a transition (Artikis, section 2.3), with
// no help from completion or any encoder.
bool trace_obeys_laws(const Theory *theory, const Trace *trace);

#endif
