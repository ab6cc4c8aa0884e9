// Answers a narrative's `which`.
#ifndef CPLUSC_RUN_REPLAY_WHICH_H
#define CPLUSC_RUN_REPLAY_WHICH_H

#include "run/stepper.h"

// Lists of arrays of values, by slot, in the order of the sorts.
typedef struct {
    GPtrArray *certain, *possible; // they hold in all the possible states, and in only some
} Answers;

// False after an error.
bool which(Pool *pool, Stepper *stepper, const Condition *condition, Answers *answers);

#endif
