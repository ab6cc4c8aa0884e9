// The condition under which rules for one constant give it two values at once.
#ifndef CPLUSC_QUERY_LINT_DISAGREEMENT_H
#define CPLUSC_QUERY_LINT_DISAGREEMENT_H

#include "theory/ground.h"

// A rule's head, and its body over the inputs of the theory.
typedef struct {
    uint32_t atom;
    Lit body;
} Claim;

// It is exact where each constant has one value. The claims are reordered.
Lit disagreement_among(const Theory *theory, GArray *claims);

#endif
