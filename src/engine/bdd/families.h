// Finds the families of fluents that account for most nodes of a BDD. A family is all the instances
// of one declared constant.
#ifndef CPLUSC_ENGINE_BDD_FAMILIES_H
#define CPLUSC_ENGINE_BDD_FAMILIES_H

#include "engine/bdd/space.h"

// The cubes of up to `most` families in the support of `set`, the one with the most nodes first.
// They are held in the caller's scope, and the caller frees the array.
GArray *heaviest_families(Space *space, Bdd set, uint32_t most);

#endif
