// Checks the proof that a target is unreachable, whichever engine found it, with a fresh SAT
// solver.
#ifndef CPLUSC_ENGINE_SAT_CERTIFICATE_H
#define CPLUSC_ENGINE_SAT_CERTIFICATE_H

#include "theory/solver.h"
#include "theory/system.h"

// OUTCOME_NONE if `invariant` holds in the initial states, excludes the target, and is kept by
// every transition. Else OUTCOME_UNKNOWN: the work ran out, or an internal error was reported.
Outcome certify_invariant(Reachability problem, Lit invariant, Solver solver, Work *work);

#endif
