// Restates a condition on whole paths as "reach a target from an initial state". A clock and some
// latches join the system; the path determines their values, so paths correspond one to one.
#ifndef CPLUSC_THEORY_SYSTEM_REACHABILITY_H
#define CPLUSC_THEORY_SYSTEM_REACHABILITY_H

#include "theory/system/system.h"

typedef struct {
    const System *system;
    Lit initial, target; // about step 0
    uint32_t longest;    // or UNBOUNDED
} Reachability;

// A condition on all paths of `shortest` steps or more, written for a path of `length`. What it
// says of the steps from `length - tail` on moves with the path's end; the rest stays put.
typedef struct {
    Lit condition;
    Lit every_transition; // about steps 0 and 1
    uint32_t length, tail;
    uint32_t shortest, longest;
} PathCondition;

static inline PathCondition condition_at_length(Lit condition, uint32_t length) {
    return (PathCondition){condition, LIT_TRUE, length, 0, length, length};
}

Reachability reachability_of(Pool *pool, const System *system, PathCondition paths);

// One problem, without a bound, that has a solution when any of several conditions (at least one)
// has.
Reachability reachability_of_any(Pool *pool, const System *system, const GArray *conditions);

// The steps that a circuit mentions, counting an event as leading to the next step.
typedef struct {
    uint32_t first, last;
} StepRange;

// A fold for step_range. Rigid constants belong to no step: then `first` is NO_INDEX.
Fold *step_ranges_new(Pool *pool, const System *system);
StepRange step_range(Fold *ranges, Lit lit);

#endif
