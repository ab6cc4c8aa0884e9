// Temporal formulas over the explicit states. Fair paths are found through strongly connected
// components, where the product uses nested fixpoints.
#ifndef REFERENCE_TEMPORAL_H
#define REFERENCE_TEMPORAL_H

#include "world.h"

enum { MOST_EQUATIONS = 4 };

typedef struct {
    const World *world;
    struct {
        const Term *premise; // NULL for weak fairness
        const Term *response;
        Reading reading;
    } fairness[MOST_FAIRNESS];
    int fairness_count;
    States fair; // a fair path starts there
    States equations[MOST_EQUATIONS];
} Structure;

Structure structure_of(const World *world);

// Adds a constraint for each binding of the variables. `premise` may be NULL.
void structure_add_fairness(Structure *structure, const Term *premise, const Term *response);

Structure without_strong_fairness(const Structure *structure);

// The sets of constraints whose premise, and whose response, a state and the event from it meet.
unsigned premises_met(const Structure *structure, Atoms step);
unsigned responses_met(const Structure *structure, Atoms step);

// The dead ends that, looping on themselves with no action, meet every constraint.
States fair_dead_ends(const Structure *structure);

// Where a path starts that stays `within`, takes no transition that satisfies `avoided` (which may
// be NULL), and is infinite and fair or stops in one of the `ends`.
States lasting(const Structure *structure, States within, States ends, const Term *avoided,
               Reading reading);

// Where a transition that satisfies `guard` (which may be NULL) leads into `targets`.
States preceding(const World *world, const Term *guard, Reading reading, States targets);
States reaching(const World *world, States within, States targets);

bool is_temporal(const Term *formula);
States satisfying(const Structure *structure, const Term *formula, Reading reading);

#endif
