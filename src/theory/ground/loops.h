// Stable models, for the laws of BC and BC+. They are the models of the completion in which the
// true atoms of each positive loop can be derived (Lin and Zhao, "ASSAT", 2004). That condition
// becomes one more constraint among the rules.
#ifndef CPLUSC_THEORY_GROUND_LOOPS_H
#define CPLUSC_THEORY_GROUND_LOOPS_H

#include "theory/ground/theory.h"

// A strongly connected component of the positive dependency graph that has a cycle.
typedef struct {
    GArray *atoms;  // in order
    GArray *rules;  // the positions of all the rules for them
    const Law *law; // one by which it is a loop
} Loop;

// Once all other rules are known: finds the loops, and adds their constraints.
void ground_loops(Pool *pool, Theory *theory);

// A further condition for a rule to fire.
typedef Lit RuleGuard(void *context, const Rule *rule);

// The condition that each true atom of the loop can be derived: in a state, in an event, or in the
// later state of a transition, as `timing` says. `guard` may be NULL.
Lit loop_is_founded(const Theory *theory, const Loop *loop, Timing timing, RuleGuard *guard,
                    void *context);

#endif
