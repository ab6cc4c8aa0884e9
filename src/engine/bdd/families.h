// Tells which families of fluents make a diagram large.
#ifndef CPLUSC_ENGINE_BDD_FAMILIES_H
#define CPLUSC_ENGINE_BDD_FAMILIES_H

#include "engine/bdd/space.h"

// The cubes of the families that `set` depends on, the one with the most nodes first, and `most` at
// the most. They are held in the caller's scope, and the caller frees the array.
GArray *heaviest_families(Space *space, Bdd set, uint32_t most);

#endif
