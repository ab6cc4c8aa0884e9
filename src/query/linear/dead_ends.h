// The dead ends as a circuit, without BDDs. That a state has no successor is a statement about all
// events, so the circuit is an over-approximation, which is refined by counterexamples (Janota and
// Marques-Silva, "Abstraction-based algorithm for 2QBF", 2011).
#ifndef CPLUSC_QUERY_LINEAR_DEAD_ENDS_H
#define CPLUSC_QUERY_LINEAR_DEAD_ENDS_H

#include "engine/sat.h"
#include "query/model.h"

typedef struct {
    Task *task;
    Lit suspected;   // holds in every dead end
    Unrolling *step; // one transition; NULL until it is needed
} DeadEnds;

// Refines `suspected` until it is exact, or its budget runs out.
DeadEnds dead_ends_new(Task *task);

// Looks for a successor of a suspected state, given by constant. If there is one, the state and
// others like it are no longer suspected.
Outcome dead_ends_refine(DeadEnds *dead_ends, const uint32_t *positions);

#endif
