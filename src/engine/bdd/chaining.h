// Closes a set of states under a relation, forward or backward. Each result includes `set`.
#ifndef CPLUSC_ENGINE_BDD_CHAINING_H
#define CPLUSC_ENGINE_BDD_CHAINING_H

#include "base/outcome.h"
#include "engine/bdd/relation.h"

// Forward. It stops once it has found any of `wanted`.
Bdd relation_reach(Space *space, const Relation *relation, Bdd set, Bdd wanted);

// Forward. It gives up after `budget` work, or at the limit on rounds. Returns whether it came to
// the end.
bool relation_try_reach(Space *space, const Relation *relation, Bdd *set, uint64_t budget);

// All of `within` that leads to `set` inside it. Unless `focus` is BDD_EMPTY, the search may stop
// once it has found all of that.
Bdd relation_reach_back(Space *space, const Relation *relation, Bdd set, Bdd within, Bdd focus);

// A superset of `closed`, usually with a far smaller diagram, that is still closed under the
// relation and has nothing of `excluded`.
Bdd relation_weaken(Space *space, const Relation *relation, Bdd closed, Bdd excluded);
// Searches backward for a path, and appends its moves to `path`.
Outcome relation_find_groups(Space *space, const Relation *relation, PathSearch sought,
                             GPtrArray *path);

#endif
