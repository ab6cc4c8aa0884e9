// A space in which a set may hold anything outside the states, which can make it far smaller.
// Preimages are still right about every state.
#ifndef CPLUSC_ENGINE_BDD_DONT_CARES_H
#define CPLUSC_ENGINE_BDD_DONT_CARES_H

#include "engine/bdd/relation.h"

void space_use_dont_cares(Space *space);

// What a successor must be, in the variables that are not chosen anew in each state, to be a state
// of `set`.
Bdd space_arrivals(Space *space, Bdd set);

// What a successor must be to be a state, where only the values of `variables` will be looked at.
Bdd space_demands_on(Space *space, const GArray *variables);

// A move with the same preimage among the states, for arrivals that depend only on the BDD
// variables marked in `read`. It is good until the next call.
TransitionGroup minimised_group(Space *space, const TransitionGroup *move, const bool *read);

#endif
