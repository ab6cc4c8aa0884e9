// IC3, also called property-directed reachability (Bradley, "SAT-based model checking without
// unrolling"). In: a reachability problem. Out: the length of a shortest path, or an inductive
// invariant.
#ifndef CPLUSC_ENGINE_IC3_H
#define CPLUSC_ENGINE_IC3_H

#include "theory/system.h"

// On OUTCOME_FOUND, `length` is that of a shortest path. Without a bound, OUTCOME_NONE comes
// with an inductive invariant.
Outcome ic3_decide(Reachability problem, Solver solver, Work *work, uint32_t *length,
                   Lit *invariant);

#endif
