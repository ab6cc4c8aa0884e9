// Closes a set of states under a relation, forward or backward. Each result includes `set`.
#ifndef CPLUSC_ENGINE_SATURATION_H
#define CPLUSC_ENGINE_SATURATION_H

#include "engine/relation.h"

Bdd relation_reach(Space *space, const Relation *relation, Bdd set);

// A set that no transition from a state leaves: what is reached from `set` or, if finding that is
// dear, everything, with the space loosened.
Bdd relation_enclose(Space *space, const Relation *relation, Bdd set);

// The work that counts as dear. Tests lower it, to loosen small spaces too.
extern uint64_t relation_enclosing_work;

// All of `within` that leads to `set` inside it. Unless `focus` is BDD_EMPTY, the search may stop
// once it has found all of that.
Bdd relation_reach_back(Space *space, const Relation *relation, Bdd set, Bdd within, Bdd focus);

#endif
