// All the reachable states, found one subsystem at a time. A subsystem is a set of moves that
// change no variable that the others do. One that takes many rounds so has them while the set is
// small.
#ifndef CPLUSC_ENGINE_BDD_SUBSYSTEMS_H
#define CPLUSC_ENGINE_BDD_SUBSYSTEMS_H

#include "engine/bdd/relation.h"

Bdd reach_by_subsystems(Space *space, const Relation *relation, Bdd set);

#endif
