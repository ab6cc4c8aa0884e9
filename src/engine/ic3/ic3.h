// The entry point of IC3.
#ifndef CPLUSC_ENGINE_IC3_IC3_H
#define CPLUSC_ENGINE_IC3_IC3_H

#include "theory/solver.h"
#include "theory/system.h"

// On OUTCOME_FOUND, `length` is that of a shortest path. Without a bound, OUTCOME_NONE comes
// with an inductive invariant.
Outcome ic3_decide(Reachability problem, Solver solver, Work *work, uint32_t *length,
                   Lit *invariant);

#endif
