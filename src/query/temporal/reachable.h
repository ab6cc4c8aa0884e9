// What all branching-time properties of a model have in common: the relation, the reachable states
// and the dead ends.
#ifndef CPLUSC_QUERY_TEMPORAL_REACHABLE_H
#define CPLUSC_QUERY_TEMPORAL_REACHABLE_H

#include "engine/bdd.h"
#include "query/model.h"

struct ReachableSpace {
    Pool *pool;
    Work work; // of building it
    Space *space;
    Bdd initial, reachable, dead_ends;
};

// The one that was prepared, or a new one. It holds the BDD store until `pool` is freed.
const ReachableSpace *reachable_space_take(Pool *pool, Task *task);

#endif
