// Sanity checks: a verdict that is right may still mean nothing, as when the system cannot move.
// Each check has a small budget of its own, and says nothing if that runs out.
#ifndef CPLUSC_QUERY_SANITY_SANITY_H
#define CPLUSC_QUERY_SANITY_SANITY_H

#include "query/temporal.h"

typedef struct {
    Inquiry *inquiry;
    Checker *checker; // of a temporal property; else NULL
    Lit invariant;    // that proved an invariant; else NO_LIT
} Proof;

// Adds warnings to a result that holds, or has no solution.
void check_sanity(Proof proof, Result *result);

// Warns of `increments` and `decrements` that a range cuts off on some path from an initial state.
void lint_ranges(Inquiry *inquiry, Result *result);

#endif
