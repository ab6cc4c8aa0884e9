// A theory as clauses, with a switch on each rule and on each demand for a cause. Explanations and
// lint turn parts of a description off to see what follows.
#ifndef CPLUSC_QUERY_SWITCHES_H
#define CPLUSC_QUERY_SWITCHES_H

#include "theory/encoder.h"
#include "theory/theory.h"

typedef struct {
    // Each returns a literal of the solver. A rule at `step` has its head there.
    Lit (*for_rule)(void *context, const Rule *rule, uint32_t step);
    Lit (*for_cause)(void *context, uint32_t atom, uint32_t step);
    void *context;
    const bool *named; // for a narrative's event, by atom; else NULL
} Switches;

typedef struct {
    const Theory *theory;
    Encoder *encoder;
    Fold *shifter;
    uint32_t offset;
} Laid;

// Only that each constant has one value, at each step of a path of `length`.
Laid *laid_new(Pool *pool, const Theory *theory, Solver solver, uint32_t length);
void laid_add_rules(Laid *laid, uint32_t length, const Switches *switches);

// The body of a rule whose head stands at `step`.
Lit laid_body(Laid *laid, const Rule *rule, uint32_t step);

#endif
