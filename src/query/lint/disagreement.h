// The condition under which rules for one constant give it two values at once.
#ifndef CPLUSC_QUERY_LINT_DISAGREEMENT_H
#define CPLUSC_QUERY_LINT_DISAGREEMENT_H

#include "theory/ground.h"

// A rule's head, and its body over the inputs of the theory.
typedef struct {
    uint32_t atom;
    Lit body;
} GroundRule;

// The condition is exact provided that each constant has one value. `rules` is reordered.
Lit disagreement_among(const Theory *theory, GArray *rules);

#endif
