// Completion demands of each definition that it gives exactly one value. Such demands are wide, and
// dear as BDDs, yet they mostly follow from the narrow constraints.
#ifndef CPLUSC_ENGINE_BDD_REDUNDANCY_H
#define CPLUSC_ENGINE_BDD_REDUNDANCY_H

#include "theory/solver.h"
#include "theory/system.h"

// A circuit equivalent to the system's `state`, without the wide conjuncts that the others imply.
Lit essential_state(const System *system, Solver solver, Work *work);

// A part of `state` that is enough to demand of a successor: a transition from a state keeps the
// rest.
Lit unkept_state(const System *system, Solver solver, Work *work);

#endif
