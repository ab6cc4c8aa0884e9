// In: a transition system and the shown fluents. Out: its graph, with states merged that agree on
// those, or its counts.
#ifndef CPLUSC_QUERY_GRAPH_H
#define CPLUSC_QUERY_GRAPH_H

#include "query/graph/graph.h"

#endif
