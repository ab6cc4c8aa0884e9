// Strongly connected components, which put definitions in dependency order and find the cyclic
// ones.
#ifndef CPLUSC_BASE_COMPONENTS_H
#define CPLUSC_BASE_COMPONENTS_H

#include "base/pool.h"

typedef struct {
    uint32_t from, to;
} Edge;

typedef struct {
    uint32_t *order;     // every vertex, after all that it reaches outside its own component
    uint32_t *component; // by vertex; the vertices of a component are adjacent in `order`
    bool *cyclic;        // by vertex; edges from a vertex to itself do not count
} Components;

static inline void edges_add(GArray *edges, uint32_t from, uint32_t to) {
    APPEND(edges, Edge, from, to);
}

// Where in `order` the component ends that starts at `start`.
static inline uint32_t components_end(Components components, uint32_t start,
                                      uint32_t vertex_count) {
    uint32_t end = start;
    while (end < vertex_count && components.component[components.order[end]] ==
                                     components.component[components.order[start]])
        end++;
    return end;
}

Components components_find(Pool *pool, uint32_t vertex_count, const GArray *edges);

#endif
