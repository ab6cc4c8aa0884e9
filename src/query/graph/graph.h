// The transition system as a graph: states that agree on the shown fluents are one node.
#ifndef CPLUSC_QUERY_GRAPH_GRAPH_H
#define CPLUSC_QUERY_GRAPH_GRAPH_H

#include "query/model.h"

typedef struct {
    const uint32_t *positions; // by constant, for the shown fluents
    bool initial;
} GraphNode;

typedef struct {
    uint32_t from, to;
    GPtrArray *events; // each as positions by constant
    bool has_more;
} GraphEdge;

typedef struct {
    // In decimal, before any merging. NULL if the graph was found without finding every state.
    const char *states, *transitions;
    GArray *nodes, *edges;
} Graph;

// An edge lists up to `most_events`; with 0, only the counts are found. NULL after an error.
const Graph *graph_find(Pool *pool, Model *model, uint32_t most_events);

#endif
