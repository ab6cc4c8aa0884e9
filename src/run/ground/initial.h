// The states that a narrative starts in.
#ifndef CPLUSC_RUN_GROUND_INITIAL_H
#define CPLUSC_RUN_GROUND_INITIAL_H

#include "run/ground/states.h"

// Collects the states that satisfy `initial`. They differ in the variables added to `open`.
// OUTCOME_UNKNOWN if there are more than the limit, or the work runs out.
Outcome initial_states_collect(States *states, Lit initial, Solver solver, Work *work,
                               GArray *open);

#endif
