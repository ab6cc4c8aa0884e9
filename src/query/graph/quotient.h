// The graph of a transition system, in which states that agree on the shown fluents are one node.
#ifndef CPLUSC_QUERY_GRAPH_QUOTIENT_H
#define CPLUSC_QUERY_GRAPH_QUOTIENT_H

#include "base/pool.h"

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

#endif
