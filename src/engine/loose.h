// A space in which a set may hold anything outside the states, which can make it far smaller.
// Preimages are still right about every state.
#ifndef CPLUSC_ENGINE_LOOSE_H
#define CPLUSC_ENGINE_LOOSE_H

#include "engine/space.h"

void space_loosen(Space *space);

// What a successor must be, in the variables that are not chosen anew in each state, to be a state
// of `set`.
Bdd space_arrivals(Space *space, Bdd set);

#endif
