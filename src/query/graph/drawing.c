#include "query/graph/drawing.h"

#include "engine/bdd.h"

enum { NOT_YET = -1 };

// A node, and what is shown of the transitions out of it.
typedef struct {
    uint32_t number;
    Bdd set;  // where the shown fluents have its values, in a state or not
    Bdd full; // the nodes to which its edges can list no more events
    bool has_full_loop;
    GHashTable *edges;  // their positions, by the place that they lead to
    GHashTable *listed; // by split action: the rest of each listed event, with the set it leads to
    Bdd *unseen;        // by piece: has every state with a transition that is not shown
} Place;

struct Drawing {
    Inquiry *inquiry;
    Space *space;
    Graph *graph;
    uint32_t most_events;
    GArray *shown;    // the fluents that tell nodes apart
    GArray *actions;  // those that tell events apart, besides the split ones
    bool *is_watched; // by variable: a shown fluent depends on it
    GPtrArray *places;
    GHashTable *by_label; // the places, by the literal that says what their fluents are
    Bdd initial, among;
    Bdd arrivals;  // what a successor must be, as far as the shown fluents can tell
    Bdd *outlines; // by piece
};

static bool tells_events_apart(const Space *space, uint32_t index) {
    const Theory *theory = space->system->theory;
    const Constant *constant = constant_at(theory->signature, index);
    uint32_t variable = system_variable_of(space->system, constant->first_atom);
    return kind_is_action(constant->family->kind) &&
           (variable == NO_INDEX || !space->partition.is_split[variable]) &&
           (!constant->family->is_label || theory->description->display.shown[index]);
}

Drawing *drawing_new(Inquiry *inquiry, Space *space, Bdd initial, Bdd among, Graph *graph,
                     uint32_t most_events) {
    const System *system = inquiry->system;
    const Signature *signature = system->theory->signature;
    Pool *pool = space->pool;
    Drawing *drawing = POOL_NEW(pool, Drawing);
    *drawing = (Drawing){.inquiry = inquiry,
                         .space = space,
                         .graph = graph,
                         .most_events = most_events,
                         .shown = pool_array(pool, sizeof(uint32_t)),
                         .actions = pool_array(pool, sizeof(uint32_t)),
                         .is_watched = POOL_MANY(pool, bool, system->variables->len),
                         .places = pool_list(pool),
                         .by_label = pool_table(pool, NULL, NULL),
                         .initial = initial,
                         .among = among,
                         .outlines = POOL_MANY(pool, Bdd, space->partition.disjuncts->len)};
    FOR_INDEX (number, space->partition.disjuncts->len)
        drawing->outlines[number] = NOT_YET;
    Fold *cone = cone_new(pool, system->circuit);
    FOR_INDEX (index, constant_count(signature)) {
        if (tells_events_apart(space, index))
            indices_add(drawing->actions, index);
        if (!fluent_is_shown(system->theory->description, index))
            continue;
        indices_add(drawing->shown, index);
        FOR_INDEX (position, constant_size(signature, index))
            fold_node(
                cone,
                lit_node(system->meaning[constant_at(signature, index)->first_atom + position]));
    }
    g_autoptr(GArray) watched = system_variables_read(system, cone, ANY_STEP);
    FOR_INDEX (i, watched->len)
        drawing->is_watched[indices_at(watched, i)] = true;
    drawing->arrivals = space_demands_on(space, watched);
    return drawing;
}

static bool can_go_on(const Drawing *drawing) {
    const Diagnostics *diagnostics = drawing->inquiry->diagnostics;
    return !space_stopped(drawing->space) && diagnostics->errors == 0 &&
           drawing->places->len <= drawing->inquiry->limits->of[LIMIT_GRAPH];
}

// That these constants have the values that `positions` gives them.
static Lit as_at(const System *system, const GArray *constants, const uint32_t *positions) {
    uint32_t opened = gate_open(system->circuit);
    FOR_INDEX (i, constants->len) {
        uint32_t index = indices_at(constants, i);
        gate_add(system->circuit,
                 system->meaning[constant_at(system->theory->signature, index)->first_atom +
                                 positions[index]]);
    }
    return gate_close_and(system->circuit, opened);
}

// The place of a state, given by constant. It is added if it is new.
static Place *place_of(Drawing *drawing, const uint32_t *positions) {
    Space *space = drawing->space;
    Lit label = as_at(space->system, drawing->shown, positions);
    Place *place = g_hash_table_lookup(drawing->by_label, GUINT_TO_POINTER(label));
    if (place)
        return place;
    place = POOL_NEW(space->pool, Place);
    *place = (Place){drawing->places->len,
                     dd_pin(space->diagrams, space_set(space, label)),
                     BDD_EMPTY,
                     false,
                     pool_table(space->pool, NULL, NULL),
                     pool_table(space->pool, NULL, NULL),
                     POOL_MANY(space->pool, Bdd, space->partition.disjuncts->len)};
    FOR_INDEX (number, space->partition.disjuncts->len)
        place->unseen[number] = place->set;
    GraphNode node = {positions, dd_meets(space->diagrams, place->set, drawing->initial)};
    g_array_append_val(drawing->graph->nodes, node);
    g_hash_table_insert(drawing->by_label, GUINT_TO_POINTER(label), place);
    list_add(drawing->places, place);
    return place;
}

static Place *place_among(Drawing *drawing, Bdd states) {
    Inquiry *inquiry = drawing->inquiry;
    Walk walk = walk_start(drawing->space, inquiry->pool, states);
    Trace *state = walk_trace(&walk, inquiry->pool);
    system_complete_trace(inquiry->system, state);
    return place_of(drawing, state->positions);
}

static GraphEdge *edge_between(Drawing *drawing, const Place *from, const Place *to) {
    GArray *edges = drawing->graph->edges;
    if (!g_hash_table_contains(from->edges, to)) {
        GraphEdge edge = {from->number, to->number, pool_list(drawing->inquiry->pool), false};
        g_hash_table_insert(from->edges, (Place *)to, GUINT_TO_POINTER(edges->len));
        g_array_append_val(edges, edge);
    }
    return &AT(edges, GraphEdge, GPOINTER_TO_UINT(g_hash_table_lookup(from->edges, to)));
}

static Bdd listed_with(const Place *place, uint32_t action) {
    return GPOINTER_TO_INT(g_hash_table_lookup(place->listed, GUINT_TO_POINTER(action)));
}

static Bdd after_disjunct(const Drawing *drawing, const Disjunct *disjunct, Bdd set) {
    return dd_rename(drawing->space->diagrams, set,
                     disjunct_change(drawing->space, disjunct)->to_next);
}

// A piece's transitions, with no next values but those that the shown fluents depend on.
static Bdd outline_of(Drawing *drawing, uint32_t number) {
    Space *space = drawing->space;
    const Disjunct *disjunct = space->partition.disjuncts->pdata[number];
    if (drawing->outlines[number] == NOT_YET)
        drawing->outlines[number] =
            dd_pin(space->diagrams, disjunct_outline(space, disjunct, drawing->among,
                                                     drawing->arrivals, drawing->is_watched));
    return drawing->outlines[number];
}

// Shows a transition that agrees with one of the `outlines`. Returns those that then count as
// shown.
static Bdd show_one(Drawing *drawing, Place *from, const Disjunct *disjunct, uint32_t action,
                    Bdd outlines) {
    Space *space = drawing->space;
    Diagrams *diagrams = space->diagrams;
    g_autoptr(Pool) scratch = pool_new();
    Walk walk = walk_start(space, scratch, outlines);
    Bdd transitions = disjunct_transitions(space, disjunct, walk_state(&walk, 0), space->demands);
    walk_take(&walk, disjunct, action, dd_and(diagrams, transitions, outlines));
    Trace *trace = walk_trace(&walk, drawing->inquiry->pool);
    if (!space_stopped(space) && inquiry_accept_trace(drawing->inquiry, trace) == TRACE_LACKS_WORK)
        space_exhaust(space);
    if (!can_go_on(drawing))
        return BDD_FULL;
    const Place *to = place_of(drawing, trace_step(trace, 1));
    Bdd shown = after_disjunct(drawing, disjunct, to->set);
    GraphEdge *edge = edge_between(drawing, from, to);
    edge->has_more = edge->events->len == drawing->most_events;
    if (edge->has_more) {
        from->full = dd_pin(diagrams, dd_or(diagrams, from->full, to->set));
        from->has_full_loop |= from == to;
        return shown;
    }
    list_add(edge->events, trace->positions);
    Lit event =
        disjunct_guard(space, as_at(space->system, drawing->actions, trace->positions), action);
    shown = dd_and(diagrams, shown, space_set(space, event));
    Bdd listed = dd_pin(diagrams, dd_or(diagrams, listed_with(from, action), shown));
    g_hash_table_insert(from->listed, GUINT_TO_POINTER(action), GINT_TO_POINTER(listed));
    return shown;
}

// The outlines of a piece from `sources`, but for those that lie on a full edge.
static Bdd open_outlines(Drawing *drawing, const Place *place, uint32_t number, Bdd sources) {
    Diagrams *diagrams = drawing->space->diagrams;
    const Disjunct *disjunct = drawing->space->partition.disjuncts->pdata[number];
    bool matters = !place->has_full_loop;
    FOR_INDEX (i, disjunct->changed->len)
        matters |= drawing->is_watched[indices_at(disjunct->changed, i)];
    if (!matters)
        return BDD_EMPTY;
    return dd_and(diagrams, outline_of(drawing, number),
                  dd_minus(diagrams, sources, after_disjunct(drawing, disjunct, place->full)));
}

static void show_disjunct(Drawing *drawing, Place *place, uint32_t number, Bdd sources) {
    Diagrams *diagrams = drawing->space->diagrams;
    const Disjunct *disjunct = drawing->space->partition.disjuncts->pdata[number];
    uint32_t scope = dd_scope(diagrams);
    Bdd open = open_outlines(drawing, place, number, sources);
    for (uint32_t i = 0; i < disjunct->actions->len && open != BDD_EMPTY; i++) {
        uint32_t action = indices_at(disjunct->actions, i);
        Bdd unseen = dd_minus(diagrams, open, listed_with(place, action));
        while (unseen != BDD_EMPTY && can_go_on(drawing))
            unseen = dd_minus(diagrams, unseen, show_one(drawing, place, disjunct, action, unseen));
        open = dd_keep(diagrams, scope,
                       dd_minus(diagrams, open, after_disjunct(drawing, disjunct, place->full)));
    }
}

static Bdd sources_of_unseen(Drawing *drawing, const Place *place, uint32_t number) {
    Space *space = drawing->space;
    const Disjunct *disjunct = space->partition.disjuncts->pdata[number];
    Bdd open = open_outlines(drawing, place, number, place->set);
    if (open == BDD_EMPTY)
        return BDD_EMPTY;
    Bdd always_listed = BDD_FULL;
    for (uint32_t i = 0; i < disjunct->actions->len && always_listed != BDD_EMPTY; i++)
        always_listed = dd_and(space->diagrams, always_listed,
                               listed_with(place, indices_at(disjunct->actions, i)));
    g_autofree bool *later = space_mark_events(space, disjunct_change(space, disjunct)->next);
    return dd_and_exists(space->diagrams, open, dd_xor(space->diagrams, always_listed, BDD_FULL),
                         space_cube(space, later));
}

static void show_place(Drawing *drawing, Place *place, Bdd sources) {
    Diagrams *diagrams = drawing->space->diagrams;
    uint32_t count = drawing->space->partition.disjuncts->len;
    uint32_t scope = dd_scope(diagrams);
    for (uint32_t number = 0; number < count && can_go_on(drawing); number++) {
        if (!dd_meets(diagrams, sources, place->unseen[number]))
            continue;
        show_disjunct(drawing, place, number, sources);
        if (drawing->among == BDD_FULL)
            place->unseen[number] = dd_pin(diagrams, sources_of_unseen(drawing, place, number));
        dd_leave(diagrams, scope, NULL, 0);
    }
}

// Nodes are numbered outward from the initial ones, which is how a reader goes through them.
bool drawing_add(Drawing *drawing, Bdd states) {
    Diagrams *diagrams = drawing->space->diagrams;
    uint32_t scope = dd_scope(diagrams);
    for (Bdd left = drawing->places->len ? BDD_EMPTY : drawing->initial;
         left != BDD_EMPTY && can_go_on(drawing);)
        left = dd_keep(diagrams, scope, dd_minus(diagrams, left, place_among(drawing, left)->set));
    for (uint32_t number = 0; states != BDD_EMPTY && can_go_on(drawing); number++) {
        Place *place = number < drawing->places->len ? drawing->places->pdata[number]
                                                     : place_among(drawing, states);
        Bdd sources = dd_and(diagrams, states, place->set);
        show_place(drawing, place, sources);
        states = dd_keep(diagrams, scope, dd_xor(diagrams, states, sources));
    }
    dd_leave(diagrams, scope, NULL, 0);
    return can_go_on(drawing);
}

Bdd drawing_unseen(Drawing *drawing) {
    Diagrams *diagrams = drawing->space->diagrams;
    uint32_t scope = dd_scope(diagrams);
    Bdd sources = BDD_EMPTY;
    FOR_EACH (const Place, place, drawing->places) {
        Bdd own = BDD_EMPTY;
        FOR_INDEX (number, drawing->space->partition.disjuncts->len)
            own = own == place->set ? own : dd_or(diagrams, own, place->unseen[number]);
        sources = dd_keep(diagrams, scope, dd_or(diagrams, sources, own));
    }
    return sources;
}

static int compare_edges(gconstpointer left, gconstpointer right) {
    const GraphEdge *edges[] = {left, right};
    int order = compare_indices(&edges[0]->from, &edges[1]->from);
    return order ? order : compare_indices(&edges[0]->to, &edges[1]->to);
}

void drawing_finish(Drawing *drawing) {
    g_array_sort(drawing->graph->edges, compare_edges);
}
