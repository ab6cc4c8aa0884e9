#include "query/graph.h"

#include "engine/routes.h"

typedef struct {
    Inquiry *inquiry;
    Space *space;
    Graph *graph;
    GArray *shown;    // the fluents that tell nodes apart
    GArray *sets;     // by node
    bool *is_watched; // by variable: a shown fluent depends on it
    uint32_t most_events;
} Surveyor;

static const char *decimal(Pool *pool, const mpz_t number) {
    return mpz_get_str(POOL_MANY(pool, char, mpz_sizeinbase(number, 10) + 2), 10, number);
}

static void find_shown(Surveyor *surveyor) {
    const System *system = surveyor->inquiry->system;
    const Signature *signature = system->theory->signature;
    Fold *cone = cone_new(surveyor->inquiry->pool, system->circuit);
    FOR_INDEX (index, constant_count(signature)) {
        if (!fluent_is_shown(system->theory->description, index))
            continue;
        indices_add(surveyor->shown, index);
        FOR_INDEX (position, constant_size(signature, index))
            fold_node(
                cone,
                lit_node(system->meaning[constant_at(signature, index)->first_atom + position]));
    }
    FOR_INDEX (i, cone->visited->len) {
        Node node = circuit_node(system->circuit, indices_at(cone->visited, i));
        if (node.kind == NODE_INPUT)
            surveyor->is_watched[system_variable_of(system, node.atom)] = true;
    }
}

// The node of one of the `states`, which is added if it is new.
static uint32_t node_among(Surveyor *surveyor, Bdd states, Bdd all) {
    Inquiry *inquiry = surveyor->inquiry;
    Space *space = surveyor->space;
    FOR_INDEX (node, surveyor->sets->len) {
        if (dd_and(space->diagrams, states, AT(surveyor->sets, Bdd, node)) != BDD_EMPTY)
            return node;
    }
    Walk walk = walk_start(space, inquiry->pool, states);
    Trace *state = walk_trace(&walk, inquiry->pool);
    system_complete_trace(inquiry->system, state);
    uint32_t opened = gate_open(inquiry->circuit);
    FOR_INDEX (i, surveyor->shown->len) {
        uint32_t index = indices_at(surveyor->shown, i);
        gate_add(inquiry->circuit,
                 inquiry->system
                     ->meaning[constant_at(inquiry->system->theory->signature, index)->first_atom +
                               state->positions[index]]);
    }
    Bdd set = dd_pin(space->diagrams,
                     space_set_within(space, gate_close_and(inquiry->circuit, opened), all));
    GraphNode node = {state->positions,
                      space_set_within(space, inquiry->system->initial, set) != BDD_EMPTY};
    g_array_append_val(surveyor->sets, set);
    g_array_append_val(surveyor->graph->nodes, node);
    return surveyor->sets->len - 1;
}

// Returns false if there are more nodes than the limit allows.
static bool add_nodes(Surveyor *surveyor, Bdd states, Bdd all) {
    Diagrams *diagrams = surveyor->space->diagrams;
    uint32_t scope = dd_scope(diagrams);
    while (states != BDD_EMPTY) {
        uint32_t node = node_among(surveyor, states, all);
        if (surveyor->sets->len > surveyor->inquiry->diagnostics->limits.of[LIMIT_GRAPH])
            return false;
        states =
            dd_keep(diagrams, scope, dd_minus(diagrams, states, AT(surveyor->sets, Bdd, node)));
    }
    return true;
}

static bool can_change_node(const Surveyor *surveyor, const Piece *piece) {
    FOR_INDEX (i, piece->changed->len) {
        if (surveyor->is_watched[indices_at(piece->changed, i)])
            return true;
    }
    return false;
}

static void add_events(Surveyor *surveyor, GraphEdge *edge, const Piece *piece, uint32_t action,
                       Bdd transitions) {
    Inquiry *inquiry = surveyor->inquiry;
    while (transitions != BDD_EMPTY && !edge->has_more) {
        Walk walk = walk_start(surveyor->space, inquiry->pool, transitions);
        transitions = dd_minus(surveyor->space->diagrams, transitions,
                               walk_take_event(&walk, piece, action, transitions));
        Trace *trace = walk_trace(&walk, inquiry->pool);
        edge->has_more = edge->events->len == surveyor->most_events;
        if (space_stopped(surveyor->space) || !inquiry_accept_trace(inquiry, trace))
            return;
        if (!edge->has_more)
            list_add(edge->events, trace->positions);
    }
}

static void add_edges(Surveyor *surveyor, uint32_t from) {
    Space *space = surveyor->space;
    Diagrams *diagrams = space->diagrams;
    Bdd sources = AT(surveyor->sets, Bdd, from);
    Bdd image = relation_image(space, relation_of(space, LIT_TRUE), sources);
    uint32_t scope = dd_scope(diagrams);
    FOR_INDEX (to, surveyor->sets->len) {
        Bdd targets = dd_and(diagrams, image, AT(surveyor->sets, Bdd, to));
        if (targets == BDD_EMPTY)
            continue;
        GraphEdge edge = {from, to, pool_list(surveyor->inquiry->pool), false};
        FOR_EACH (const Piece, piece, space->partition.pieces) {
            if (edge.has_more || (from != to && !can_change_node(surveyor, piece)))
                continue;
            Bdd transitions = piece_transitions(space, piece, sources, targets);
            FOR_INDEX (i, piece->actions->len)
                add_events(surveyor, &edge, piece, indices_at(piece->actions, i), transitions);
        }
        g_array_append_val(surveyor->graph->edges, edge);
        dd_leave(diagrams, scope, NULL, 0);
    }
}

static bool draw(Surveyor *surveyor, Bdd initial, Bdd states) {
    Space *space = surveyor->space;
    find_shown(surveyor);
    // Nodes are numbered outward from the initial ones, which is how a reader goes through them.
    bool fits = add_nodes(surveyor, initial, states);
    for (uint32_t node = 0; fits && node < surveyor->sets->len; node++)
        fits = add_nodes(
            surveyor,
            relation_image(space, relation_of(space, LIT_TRUE), AT(surveyor->sets, Bdd, node)),
            states);
    if (!fits || !add_nodes(surveyor, states, states)) {
        report_limit(surveyor->inquiry->diagnostics, LIMIT_GRAPH, NO_SPAN,
                     "the graph of these %s states is too large to draw; show fewer fluents with "
                     "--show, which merges states, or use --count",
                     surveyor->graph->states);
        return false;
    }
    FOR_INDEX (node, surveyor->sets->len)
        add_edges(surveyor, node);
    return true;
}

const Graph *graph_find(Pool *pool, Model *model, uint32_t most_events) {
    Graph *graph = POOL_NEW(pool, Graph);
    *graph = (Graph){.nodes = pool_array(pool, sizeof(GraphNode)),
                     .edges = pool_array(pool, sizeof(GraphEdge))};
    Work work = UNLIMITED_WORK;
    g_autoptr(Pool) scratch = pool_new();
    Space *space = space_new(scratch, model->system, model->settings.solver, &work);
    Surveyor surveyor = {inquiry_new(pool, model),
                         space,
                         graph,
                         pool_array(scratch, sizeof(uint32_t)),
                         pool_array(scratch, sizeof(Bdd)),
                         POOL_MANY(scratch, bool, model->system->variables->len),
                         most_events};
    Bdd initial = space_set_within(space, model->system->initial, space->states);
    Bdd states = model->settings.all_states
                     ? space->states
                     : relation_reach(space, relation_of(space, LIT_TRUE), initial);
    mpz_t count;
    mpz_init(count);
    dd_count(states, space->state_width, count);
    graph->states = decimal(pool, count);
    transitions_count(space, states, count);
    graph->transitions = decimal(pool, count);
    mpz_clear(count);
    if (most_events > 0 && !draw(&surveyor, initial, states))
        return NULL;
    if (space_stopped(space))
        report_limit(model->theory->diagnostics, LIMIT_NODES, NO_SPAN,
                     "the state space is too large to explore");
    return model->theory->diagnostics->errors > 0 ? NULL : graph;
}
