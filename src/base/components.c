// Tarjan's algorithm ("Depth-first search and linear graph algorithms", 1972), with an explicit
// stack, because chains of definitions can be very long.
#include "base/components.h"

typedef struct {
    Components found;
    uint32_t *next_edge, *edge_end, *targets;
    uint32_t *number, *lowlink; // number 0: not yet visited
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
        if (search->next_edge[vertex] == search->edge_end[vertex]) {
            search->path_length--;
            if (search->lowlink[vertex] == search->number[vertex])
                pop_component(search, vertex);
            continue;
        }
        uint32_t target = search->targets[search->next_edge[vertex]];
        if (search->number[target] == 0) {
            enter(search, target);
            continue;
        }
        if (search->found.component[target] == NO_INDEX)
            search->lowlink[vertex] = MIN(search->lowlink[vertex], search->lowlink[target]);
        search->next_edge[vertex]++;
    }
}

Components components_find(Pool *pool, uint32_t vertex_count, const GArray *edges) {
    g_autoptr(Pool) scratch = pool_new();
    Search search = {
        .found = {POOL_MANY(pool, uint32_t, vertex_count), POOL_MANY(pool, uint32_t, vertex_count),
                  POOL_MANY(pool, bool, vertex_count)},
        .next_edge = POOL_MANY(scratch, uint32_t, vertex_count),
        .edge_end = POOL_MANY(scratch, uint32_t, vertex_count),
        .targets = POOL_MANY(scratch, uint32_t, edges->len),
        .number = POOL_MANY(scratch, uint32_t, vertex_count),
        .lowlink = POOL_MANY(scratch, uint32_t, vertex_count),
        .path = POOL_MANY(scratch, uint32_t, vertex_count),
        .stack = POOL_MANY(scratch, uint32_t, vertex_count),
    };
    FOR_INDEX (i, edges->len)
        search.edge_end[AT(edges, Edge, i).from]++;
    uint32_t total = 0;
    FOR_INDEX (vertex, vertex_count) {
        search.next_edge[vertex] = total;
        total += search.edge_end[vertex];
        search.edge_end[vertex] = search.next_edge[vertex];
    }
    FOR_INDEX (i, edges->len) {
        Edge edge = AT(edges, Edge, i);
        g_assert(edge.from < vertex_count && edge.to < vertex_count);
        search.targets[search.edge_end[edge.from]++] = edge.to;
    }
    FOR_INDEX (vertex, vertex_count) {
        if (search.number[vertex] == 0)
            explore(&search, vertex);
    }
    return search.found;
}
