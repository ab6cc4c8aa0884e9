// In: a transition system and the shown fluents. Out: its graph, with states merged that agree on
// those, or its counts.
#ifndef CPLUSC_QUERY_GRAPH_H
#define CPLUSC_QUERY_GRAPH_H

#include "query/graph/quotient.h"
#include "query/model.h"

// An edge lists up to `most_events`; with 0, only the counts are found. NULL after an error.
const Graph *graph_find(Pool *pool, Model *model, uint32_t most_events);

#endif
