// Reachability by chaining (Roig, Cortadella and Pastor, "Verification of asynchronous circuits by
// BDD-based model checking of Petri nets", 1995). Each function closes a set of states under a
// relation, forward or backward, and its result includes that set.
#ifndef CPLUSC_ENGINE_BDD_CHAINING_H
#define CPLUSC_ENGINE_BDD_CHAINING_H

#include "engine/bdd/relation.h"

// The states reachable from `set`. Stops early once it has found any of `wanted`.
Bdd relation_reach(Space *space, const Relation *relation, Bdd set, Bdd wanted);

// All the states reachable from `set`, for a large system. See subsystems.c.
Bdd reach_by_subsystems(Space *space, const Relation *relation, Bdd set);

// As relation_reach, in place, but gives up after `budget` work or at the limit on rounds, without
// stopping the space. Returns whether it reached the fixpoint.
bool relation_try_reach(Space *space, const Relation *relation, Bdd *set, uint64_t budget);

// A set that includes the states reachable from `set`, and is closed under the relation. If the
// exact one takes more than the `forward` limit, it is BDD_FULL, and don't-cares are switched on.
Bdd relation_bound_reach(Space *space, const Relation *relation, Bdd set);

// The states that have a path to `set` inside `within`. If `focus` is not BDD_EMPTY, it may stop
// early once it has found all of `focus`.
Bdd relation_reach_back(Space *space, const Relation *relation, Bdd set, Bdd within, Bdd focus);

// The same, if each step gives any values to the bits of the cube `arbitrary`, and the path can be
// chosen as those become known.
Bdd relation_attractor(Space *space, const Relation *relation, Bdd set, Bdd within, Bdd arbitrary);

// Weakens an inductive invariant, to make it cheaper to certify. The result includes `closed`, is
// still closed under the relation, and has nothing of `excluded`.
Bdd relation_weaken(Space *space, const Relation *relation, Bdd closed, Bdd excluded);
// Searches backward for a path, which need not be shortest, and appends its groups to `path`.
Outcome relation_find_groups(Space *space, const Relation *relation, PathSearch sought,
                             GPtrArray *path);

#endif
