// The ground stepper. In: a causal theory. Out: a stepper that keeps the exact set of possible
// states, and finds successors by simulating the circuit of the transition. It serves any
// description that can be ground.
#ifndef CPLUSC_RUN_GROUND_H
#define CPLUSC_RUN_GROUND_H

#include "run/stepper.h"

// NULL after an error.
Stepper *ground_stepper_new(Pool *pool, const Model *model);

#endif
