// Minimisation by don't-cares (Coudert and Madre, "A unified framework for the formal verification
// of sequential circuits", 1990). The BDD of the state constraints can be large, and a set that is
// intersected with it inherits that size. In this mode a set may have any value on the assignments
// that are not states. Preimages remain exact on the states.
#ifndef CPLUSC_ENGINE_BDD_DONT_CARES_H
#define CPLUSC_ENGINE_BDD_DONT_CARES_H

#include "engine/bdd/space.h"

// Switches the mode on, for the rest of the life of the space.
void space_use_dont_cares(Space *space);

// Prepares a set for group_preimage: adds the constraint on successors, and quantifies the free
// bits. Without don't-cares it is the set itself.
Bdd space_successor_set(Space *space, Bdd set);

// The constraint on successors, for a caller that reads only the marked variables of them.
Bdd space_successor_constraint_on(Space *space, const bool *is_read);

#endif
