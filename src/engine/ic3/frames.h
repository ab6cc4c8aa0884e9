// IC3 itself. Its frames are kept from one call to the next, so each system must have no more paths
// than the one before.
#ifndef CPLUSC_ENGINE_IC3_FRAMES_H
#define CPLUSC_ENGINE_IC3_FRAMES_H

#include "theory/system.h"

typedef struct Ic3 Ic3;

Ic3 *ic3_new(Pool *pool, Solver solver, Work *work);
// The length that was last tried. There is no shorter path.
uint32_t ic3_length(const Ic3 *ic3);

// Lemmas are about the variables that are `visible`, or all if that is NULL. The others are inputs,
// chosen anew for each transition, and `problem.initial` must not read them. Without a bound,
// OUTCOME_NONE comes with lemmas that make "no target" inductive.
Outcome ic3_run(Ic3 *ic3, Reachability problem, const bool *visible, Lit *lemmas);

#endif
