// The lifted stepper. In: a description whose constants are not numbered. Out: a stepper that keeps
// one state, as tables of what differs from the initial values, and finds the successor by joins
// that start from the event. It is incremental view maintenance, stratum by stratum: see Gupta,
// Mumick and Subrahmanian, "Maintaining views incrementally" (1993). It serves the descriptions
// whose laws determine the successor, and nothing is ever ground.
#ifndef CPLUSC_RUN_LIFTED_H
#define CPLUSC_RUN_LIFTED_H

#include "run/stepper.h"

// NULL if there is an `obstacle`. A `drawback` is a reason to prefer the ground stepper, if that
// can serve the description. Their texts are in `pool`.
Stepper *lifted_stepper_new(Pool *pool, const Description *description, Obstacle *obstacle,
                            Obstacle *drawback);

#endif
