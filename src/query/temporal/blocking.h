// Shows by SAT that the invisible fluents of a must abstraction never block its actions.
#ifndef CPLUSC_QUERY_TEMPORAL_BLOCKING_H
#define CPLUSC_QUERY_TEMPORAL_BLOCKING_H

#include "engine/sat.h"
#include "theory/approximation.h"

typedef struct Blocking Blocking;

// `step` has a state, and any values at step 1. All calls together have a share of the limit on
// work.
Blocking *blocking_new(Pool *pool, Unrolling *step, Solver solver);

// Removes the families of actions that are not shown never to be blocked. Returns false if that is
// not shown even of the event in which no action occurs.
bool drop_blocked(Blocking *blocking, const Division *division, GPtrArray *families);

#endif
