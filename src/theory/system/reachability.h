// Restates a condition on whole paths as "reach a target from an initial state", by adding a clock
// and latches (history variables) to the system. For `2:p & maxstep:q`, the clock lets a constraint
// require p at step 2, and q is the target. A path determines the values of the added variables, so
// paths correspond one to one and counts are preserved.
#ifndef CPLUSC_THEORY_SYSTEM_REACHABILITY_H
#define CPLUSC_THEORY_SYSTEM_REACHABILITY_H

#include "theory/system/system.h"

typedef struct {
    const System *system;
    Lit initial, target; // about step 0
    uint32_t longest;    // or UNBOUNDED
} Reachability;

// A condition on paths of `shortest` to `longest` steps, written for a path of `length` steps. The
// steps from `length - tail` on are relative to the end of the path, and the others to its start.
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

// The fold that step_range needs. A circuit over rigid constants alone has `first` NO_INDEX.
Fold *step_ranges_new(Pool *pool, const System *system);
StepRange step_range(Fold *ranges, Lit lit);

#endif
