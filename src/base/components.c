// Tarjan's algorithm ("Depth-first search and linear graph algorithms", 1972), with an explicit
// stack, because chains of definitions can be very long.
#include "base/components.h"

typedef struct {
    Components found;
    const Edge *edges;
    // The edges not yet followed, as linked lists of their indices plus one; 0 ends a list.
    uint32_t *first_edge, *next_edge; // by vertex, and by edge
    uint32_t *number, *lowlink;       // number 0: not yet visited
    uint32_t *path, *stack;
    uint32_t path_length, stack_size, visited, ordered;
} Search;

static void enter(Search *search, uint32_t vertex) {
    search->number[vertex] = search->lowlink[vertex] = ++search->visited;
    search->found.component[vertex] = NO_INDEX;
    search->path[search->path_length++] = vertex;
    search->stack[search->stack_size++] = vertex;
}

static void pop_component(Search *search, uint32_t root) {
    bool cyclic = search->stack[search->stack_size - 1] != root;
    uint32_t member;
    do {
        member = search->stack[--search->stack_size];
        search->found.component[member] = root;
        search->found.cyclic[member] = cyclic;
        search->found.order[search->ordered++] = member;
    } while (member != root);
}

static void explore(Search *search, uint32_t start) {
    enter(search, start);
    while (search->path_length > 0) {
        uint32_t vertex = search->path[search->path_length - 1];
        uint32_t edge = search->first_edge[vertex];
        if (edge == 0) {
            search->path_length--;
            if (search->lowlink[vertex] == search->number[vertex])
                pop_component(search, vertex);
            continue;
        }
        uint32_t target = search->edges[edge - 1].to;
        if (search->number[target] == 0) {
            enter(search, target);
            continue;
        }
        if (search->found.component[target] == NO_INDEX)
            search->lowlink[vertex] = MIN(search->lowlink[vertex], search->lowlink[target]);
        search->first_edge[vertex] = search->next_edge[edge - 1];
    }
}

Components components_find(Pool *pool, uint32_t vertex_count, const GArray *edges) {
    g_autoptr(Pool) scratch = pool_new();
    Search search = {
        .found = {POOL_MANY(pool, uint32_t, vertex_count), POOL_MANY(pool, uint32_t, vertex_count),
                  POOL_MANY(pool, bool, vertex_count)},
        .edges = (const Edge *)edges->data,
        .first_edge = POOL_MANY(scratch, uint32_t, vertex_count),
        .next_edge = POOL_MANY(scratch, uint32_t, edges->len),
        .number = POOL_MANY(scratch, uint32_t, vertex_count),
        .lowlink = POOL_MANY(scratch, uint32_t, vertex_count),
        .path = POOL_MANY(scratch, uint32_t, vertex_count),
        .stack = POOL_MANY(scratch, uint32_t, vertex_count),
    };
    for (uint32_t i = edges->len; i-- > 0;) {
        Edge edge = AT(edges, Edge, i);
        g_assert(edge.from < vertex_count && edge.to < vertex_count);
        search.next_edge[i] = search.first_edge[edge.from];
        search.first_edge[edge.from] = i + 1;
    }
    FOR_INDEX (vertex, vertex_count) {
        if (search.number[vertex] == 0)
            explore(&search, vertex);
    }
    return search.found;
}
