// Picks one undrawn transition at a time, and then removes from the BDDs all the transitions that
// look the same in the graph.
#include "query/graph/drawing.h"

enum { NOT_YET = -1 };

// A node of the graph, with a record of which transitions out of it are drawn.
typedef struct {
    uint32_t number;
    Bdd set;  // the assignments, states or not, in which the shown fluents have its values
    Bdd full; // the targets of its edges that already list `most_events`

    GHashTable *edges;  // from a target node to the position of the edge
    GHashTable *listed; // by split action: a BDD of the listed events and their targets
    Bdd *undrawn;       // by disjunct: a superset of the states with an undrawn transition
} DrawnNode;

struct Drawing {
    Task *task;
    Space *space;
    Graph *graph;
    uint32_t most_events;
    GArray *shown;    // the fluents that tell nodes apart
    GArray *actions;  // those that tell events apart, besides the split ones
    bool *is_watched; // by variable: a shown fluent depends on it
    GPtrArray *nodes;
    GHashTable *by_label; // the nodes, by the circuit for the values of their fluents
    Bdd initial, among;
    Bdd successor_constraint; // the constraints on a successor, projected on the watched variables
    Bdd *projections;         // by disjunct: see projection_of
};

static bool labels_edges(const Space *space, uint32_t index) {
    const Theory *theory = space->system->theory;
    const Constant *constant = constant_at(theory->signature, index);
    uint32_t variable = system_variable_of(space->system, constant->first_atom);
    return kind_is_action(constant->family->kind) &&
           (variable == NO_INDEX || !space->partition.is_split[variable]) &&
           (!constant->family->is_label || theory->description->display.shown[index]);
}

Drawing *drawing_new(Task *task, Space *space, Bdd initial, Bdd among, Graph *graph,
                     uint32_t most_events) {
    const System *system = task->system;
    const Signature *signature = system->theory->signature;
    Pool *pool = space->pool;
    Drawing *drawing = POOL_INIT(
        pool, Drawing, .task = task, .space = space, .graph = graph, .most_events = most_events,
        .shown = pool_array(pool, sizeof(uint32_t)), .actions = pool_array(pool, sizeof(uint32_t)),
        .nodes = pool_list(pool), .by_label = pool_table(pool, NULL, NULL), .initial = initial,
        .among = among, .projections = POOL_MANY(pool, Bdd, space->partition.disjuncts->len));
    FOR_INDEX (number, space->partition.disjuncts->len)
        drawing->projections[number] = NOT_YET;
    g_autoptr(GArray) atoms = indices_new();
    FOR_INDEX (index, constant_count(signature)) {
        if (labels_edges(space, index))
            indices_add(drawing->actions, index);
        if (!fluent_is_shown(system->theory->description, index))
            continue;
        indices_add(drawing->shown, index);
        g_array_append_vals(atoms, system->meaning + constant_atom(signature, index, 0),
                            constant_size(signature, index));
    }
    drawing->is_watched = pool_adopt(
        pool, system_mark_read(system, (const Lit *)atoms->data, atoms->len, ANY_STEP), g_free);
    drawing->successor_constraint = space_successor_constraint_on(space, drawing->is_watched);
    return drawing;
}

static bool can_go_on(const Drawing *drawing) {
    return !space_stopped(drawing->space) && drawing->task->diagnostics->errors == 0 &&
           drawing->nodes->len <= drawing->task->limits->of[LIMIT_GRAPH];
}

// The condition that these constants have the values in `positions`.
static Lit values_circuit(const System *system, const GArray *constants,
                          const uint32_t *positions) {
    uint32_t opened = gate_open(system->circuit);
    FOR_VALUE (uint32_t, index, constants)
        gate_add(
            system->circuit,
            system->meaning[constant_atom(system->theory->signature, index, positions[index])]);
    return gate_close_and(system->circuit, opened);
}

// The node of a state, whose positions are by constant. Adds the node if it is new.
static DrawnNode *node_of(Drawing *drawing, const uint32_t *positions) {
    Space *space = drawing->space;
    Lit label = values_circuit(space->system, drawing->shown, positions);
    DrawnNode *node = g_hash_table_lookup(drawing->by_label, GUINT_TO_POINTER(label));
    if (node)
        return node;
    node = POOL_INIT(space->pool, DrawnNode, drawing->nodes->len,
                     dd_pin(space->diagrams, space_set(space, label)), BDD_EMPTY,
                     pool_table(space->pool, NULL, NULL), pool_table(space->pool, NULL, NULL),
                     POOL_MANY(space->pool, Bdd, space->partition.disjuncts->len));
    FOR_INDEX (number, space->partition.disjuncts->len)
        node->undrawn[number] = node->set;
    APPEND(drawing->graph->nodes, GraphNode, positions,
           dd_meets(space->diagrams, node->set, drawing->initial));
    g_hash_table_insert(drawing->by_label, GUINT_TO_POINTER(label), node);
    list_add(drawing->nodes, node);
    return node;
}

static DrawnNode *node_among(Drawing *drawing, Bdd states) {
    Task *task = drawing->task;
    Walk walk = walk_start(drawing->space, task->pool, states);
    Trace *state = walk_trace(&walk, task->pool);
    system_complete_trace(task->system, state);
    return node_of(drawing, state->positions);
}

static GraphEdge *edge_between(Drawing *drawing, const DrawnNode *from, const DrawnNode *to) {
    GArray *edges = drawing->graph->edges;
    if (index_map_get(from->edges, to->number) == NO_INDEX) {
        index_map_set(from->edges, to->number, edges->len);
        APPEND(edges, GraphEdge, from->number, to->number, pool_list(drawing->task->pool), false);
    }
    return &AT(edges, GraphEdge, index_map_get(from->edges, to->number));
}

static Bdd listed_with(const DrawnNode *node, uint32_t action) {
    return GPOINTER_TO_INT(g_hash_table_lookup(node->listed, GUINT_TO_POINTER(action)));
}

static Bdd as_successor(const Drawing *drawing, const Disjunct *disjunct, Bdd set) {
    return dd_rename(drawing->space->diagrams, set,
                     disjunct_change(drawing->space, disjunct)->to_next);
}

// A disjunct's transitions, with the next values quantified away except those of watched variables.
static Bdd projection_of(Drawing *drawing, uint32_t number) {
    Space *space = drawing->space;
    const Disjunct *disjunct = space->partition.disjuncts->pdata[number];
    if (drawing->projections[number] == NOT_YET)
        drawing->projections[number] =
            dd_pin(space->diagrams,
                   disjunct_projection(space, disjunct, drawing->among,
                                       drawing->successor_constraint, drawing->is_watched));
    return drawing->projections[number];
}

// Draws one transition that agrees with `projections`. Returns the transitions that now count as
// drawn.
static Bdd draw_transition(Drawing *drawing, DrawnNode *from, const Disjunct *disjunct,
                           uint32_t action, Bdd projections) {
    g_assert(projections != BDD_EMPTY);
    Space *space = drawing->space;
    Diagrams *diagrams = space->diagrams;
    g_autoptr(Pool) scratch = pool_new();
    Walk walk = walk_start(space, scratch, projections);
    Bdd transitions =
        disjunct_transitions(space, disjunct, walk_state(&walk, 0), space->successor_constraint);
    walk_take(&walk, disjunct, action, dd_and(diagrams, transitions, projections));
    Trace *trace = walk_trace(&walk, drawing->task->pool);
    if (!space_stopped(space) && task_accept_trace(drawing->task, trace) == TRACE_OUT_OF_WORK)
        space_exhaust(space);
    if (!can_go_on(drawing))
        return BDD_FULL;
    const DrawnNode *to = node_of(drawing, trace_step(trace, 1));
    Bdd shown = as_successor(drawing, disjunct, to->set);
    GraphEdge *edge = edge_between(drawing, from, to);
    edge->has_more = edge->events->len == drawing->most_events;
    if (edge->has_more) {
        from->full = dd_pin(diagrams, dd_or(diagrams, from->full, to->set));

        return shown;
    }
    list_add(edge->events, trace->positions);
    Lit event = disjunct_guard(
        space, values_circuit(space->system, drawing->actions, trace->positions), action);
    shown = dd_and(diagrams, shown, space_set(space, event));
    Bdd listed = dd_pin(diagrams, dd_or(diagrams, listed_with(from, action), shown));
    g_hash_table_insert(from->listed, GUINT_TO_POINTER(action), GINT_TO_POINTER(listed));
    return shown;
}

// The projected transitions of a disjunct from `sources`, except those on a full edge.
static Bdd open_projections(Drawing *drawing, const DrawnNode *node, uint32_t number, Bdd sources) {
    Diagrams *diagrams = drawing->space->diagrams;
    const Disjunct *disjunct = drawing->space->partition.disjuncts->pdata[number];

    return dd_and(diagrams, projection_of(drawing, number),
                  dd_minus(diagrams, sources, as_successor(drawing, disjunct, node->full)));
}

static void draw_disjunct(Drawing *drawing, DrawnNode *node, uint32_t number, Bdd sources) {
    Diagrams *diagrams = drawing->space->diagrams;
    const Disjunct *disjunct = drawing->space->partition.disjuncts->pdata[number];
    uint32_t scope = dd_scope(diagrams);
    Bdd open = open_projections(drawing, node, number, sources);
    for (uint32_t i = 0; i < disjunct->actions->len && open != BDD_EMPTY; i++) {
        uint32_t action = indices_at(disjunct->actions, i);
        Bdd undrawn = dd_minus(diagrams, open, listed_with(node, action));
        while (undrawn != BDD_EMPTY && can_go_on(drawing))
            undrawn = dd_minus(diagrams, undrawn,
                               draw_transition(drawing, node, disjunct, action, undrawn));
        open = dd_keep(diagrams, scope,
                       dd_minus(diagrams, open, as_successor(drawing, disjunct, node->full)));
    }
}

static Bdd undrawn_sources(Drawing *drawing, const DrawnNode *node, uint32_t number) {
    Space *space = drawing->space;
    const Disjunct *disjunct = space->partition.disjuncts->pdata[number];
    Bdd open = open_projections(drawing, node, number, node->set);
    if (open == BDD_EMPTY)
        return BDD_EMPTY;
    Bdd always_listed = BDD_FULL;
    for (uint32_t i = 0; i < disjunct->actions->len && always_listed != BDD_EMPTY; i++)
        always_listed = dd_and(space->diagrams, always_listed,
                               listed_with(node, indices_at(disjunct->actions, i)));
    g_autofree bool *later = space_mark_events(space, disjunct_change(space, disjunct)->next);
    return dd_and_exists(space->diagrams, open, dd_not(space->diagrams, always_listed),
                         space_cube(space, later));
}

static void draw_node(Drawing *drawing, DrawnNode *node, Bdd sources) {
    Diagrams *diagrams = drawing->space->diagrams;
    uint32_t count = drawing->space->partition.disjuncts->len;
    uint32_t scope = dd_scope(diagrams);
    for (uint32_t number = 0; number < count && can_go_on(drawing); number++) {
        if (!dd_meets(diagrams, sources, node->undrawn[number]))
            continue;
        draw_disjunct(drawing, node, number, sources);
        if (drawing->among == BDD_FULL)
            node->undrawn[number] = dd_pin(diagrams, undrawn_sources(drawing, node, number));
        dd_leave(diagrams, scope, NULL, 0);
    }
}

// Nodes are numbered breadth-first from the initial ones, the order in which a reader follows them.
bool drawing_add(Drawing *drawing, Bdd states) {
    Diagrams *diagrams = drawing->space->diagrams;
    uint32_t scope = dd_scope(diagrams);
    Bdd left = drawing->nodes->len == 0 ? drawing->initial : BDD_EMPTY;
    while (left != BDD_EMPTY && can_go_on(drawing))
        left = dd_keep(diagrams, scope, dd_minus(diagrams, left, node_among(drawing, left)->set));
    for (uint32_t number = 0; states != BDD_EMPTY && can_go_on(drawing); number++) {
        DrawnNode *node = number < drawing->nodes->len ? drawing->nodes->pdata[number]
                                                       : node_among(drawing, states);
        Bdd sources = dd_and(diagrams, states, node->set);
        draw_node(drawing, node, sources);
        states = dd_keep(diagrams, scope, dd_xor(diagrams, states, sources));
    }
    dd_leave(diagrams, scope, NULL, 0);
    return can_go_on(drawing);
}

Bdd drawing_undrawn(Drawing *drawing) {
    Diagrams *diagrams = drawing->space->diagrams;
    uint32_t scope = dd_scope(diagrams);
    Bdd sources = BDD_EMPTY;
    FOR_EACH (const DrawnNode, node, drawing->nodes) {
        Bdd own = BDD_EMPTY;
        FOR_INDEX (number, drawing->space->partition.disjuncts->len)
            own = dd_or(diagrams, own, node->undrawn[number]);
        sources = dd_keep(diagrams, scope, dd_or(diagrams, sources, own));
    }
    return sources;
}
