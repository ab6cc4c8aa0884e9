// A graph of a few fluents seldom needs all the reachable states. If those take too long to find,
// it is drawn on demand from the states known so far. A backward search from the undrawn
// transitions then proves that none is reachable, or gives a path to more states.
#include "query/graph.h"

#include "query/graph/drawing.h"

enum {
    // Drawing on demand gets this many times the work of the forward search that runs beside it.
    ON_DEMAND_SHARE = 8,
    MOST_DIGITS_SHOWN = 40, // of a count in a message
};

static void count_all(Pool *pool, Space *space, Bdd states, Graph *graph) {
    mpz_t count;
    mpz_init(count);
    dd_count(states, space->state_width, count);
    graph->states = count_in_decimal(pool, count);
    transitions_count(space, states, count);
    graph->transitions = count_in_decimal(pool, count);
    mpz_clear(count);
}

// Draws the `known` states, searches for a path from them to an undrawn transition, and extends
// `known` along it. Returns whether the drawing is finished.
static bool draw_more(Drawing *drawing, Space *space, Bdd *known, uint64_t budget) {
    Diagrams *diagrams = space->diagrams;
    if (!drawing_add(drawing, *known))
        return true;
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    PathSearch onward = {*known, BDD_FULL, drawing_undrawn(drawing), budget};
    Outcome missing = relation_find_groups(space, relation_of(space, LIT_TRUE), onward, path);
    FOR_EACH (const TransitionGroup, group, path)
        *known = dd_or(diagrams, *known,
                       dd_and(diagrams, group_image(space, group, *known), space->states));
    return missing == OUTCOME_NONE;
}

// Alternates with the forward search under a doubling budget, since that may still finish first.
static void draw_on_demand(Drawing *drawing, Space *space, Bdd initial, Bdd reached) {
    Diagrams *diagrams = space->diagrams;
    uint32_t scope = dd_scope(diagrams);
    Bdd known = initial;
    for (uint64_t budget = space_forward_work(space);; budget *= 2) {
        uint64_t last_work = space_work_after(space, ON_DEMAND_SHARE * budget);
        while (diagrams->work->spent <= last_work) {
            if (draw_more(drawing, space, &known, ON_DEMAND_SHARE * budget))
                return;
            dd_leave(diagrams, scope, (const Bdd[]){known, reached}, 2);
        }
        if (relation_try_reach(space, relation_of(space, LIT_TRUE), &reached, budget))
            break;
    }
    drawing_add(drawing, reached);
}

static int compare_edges(gconstpointer left, gconstpointer right) {
    const GraphEdge *edges[] = {left, right};
    int order = compare_indices(&edges[0]->from, &edges[1]->from);
    return order ? order : compare_indices(&edges[0]->to, &edges[1]->to);
}

const Graph *graph_find(Pool *pool, Model *model, uint32_t most_events) {
    Diagnostics *diagnostics = model->theory->diagnostics;
    Graph *graph = POOL_INIT(pool, Graph, .nodes = pool_array(pool, sizeof(GraphNode)),
                             .edges = pool_array(pool, sizeof(GraphEdge)));
    Task *task = task_new(pool, model);
    g_autoptr(Pool) scratch = pool_new();
    Space *space = space_new(scratch, model->system, model->settings.solver, &task->work);
    Bdd initial = space_set_within(space, model->system->initial, space->states);
    Bdd states = initial;
    bool has_all = true;
    if (model->settings.all_states)
        states = space->states;
    else if (most_events == 0)
        states = reach_by_subsystems(space, relation_of(space, LIT_TRUE), initial);
    else
        has_all = relation_try_reach(space, relation_of(space, LIT_TRUE), &states,
                                     space_forward_work(space));
    if (has_all)
        count_all(pool, space, states, graph);
    else
        space_use_dont_cares(space);
    if (most_events > 0) {
        Drawing *drawing =
            drawing_new(task, space, initial, has_all ? states : BDD_FULL, graph, most_events);
        if (has_all)
            drawing_add(drawing, states);
        else
            draw_on_demand(drawing, space, initial, states);
        g_array_sort(graph->edges, compare_edges);
    }
    if (space_stopped(space))
        report_refusal(diagnostics, NO_SPAN, "the state space is too large to explore: %s",
                       space_obstacle(scratch, space));
    else if (graph->nodes->len > model->theory->limits->of[LIMIT_GRAPH])
        report_limit(diagnostics, model->theory->limits, LIMIT_GRAPH, NO_SPAN,
                     "the graph%s is too large to draw; show fewer fluents with --show, which "
                     "merges states, or use --count",
                     has_all && strlen(graph->states) <= MOST_DIGITS_SHOWN
                         ? pool_printf(scratch, " of these %s states", graph->states)
                         : "");
    return diagnostics->errors > 0 ? NULL : graph;
}
