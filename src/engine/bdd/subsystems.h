// Finds all reachable states, one subsystem at a time. A subsystem is a set of transition groups
// that change no variable that the others change. The expensive subsystems go first, so that their
// many iterations happen while the set is still small.
#ifndef CPLUSC_ENGINE_BDD_SUBSYSTEMS_H
#define CPLUSC_ENGINE_BDD_SUBSYSTEMS_H

#include "engine/bdd/relation.h"

Bdd reach_by_subsystems(Space *space, const Relation *relation, Bdd set);

#endif
