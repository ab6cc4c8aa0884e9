// The states and transitions themselves: listed, counted and drawn.
#include "trial.h"

#include <string.h>

enum { MOST_LISTED = 250 };

static const char *const features[] = {
    "simpleFluent", "sdFluent",    ":: action",      "attribute",      "additiveFluent",
    "decrements",   " unless ",    "additiveAction", ":- constants r", "exogenous r",
    " where ",      "count[",      " mod ",          " iff ",          "may cause",
    "always ",      "constraint ", "noconcurrency.", " except ",       "exogenous d"};

// With the right number of traces, all real and all different, the set is the right one.
static void list_all(Trial *trial, Method method, size_t length, int expected) {
    const json_t *traces = json_object_get(ask(trial, method, length), "traces");
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    require_verdict(trial, expected ? "solution" : "no_solution");
    EACH (i, json_array_size(traces)) {
        Path path;
        if (read_path(trial, json_array_get(traces, (size_t)i), &path) &&
            require(trial, path.length == (int)length, "a trace has the wrong length"))
            g_hash_table_add(seen, g_strdup_printf("%" G_GUINT64_FORMAT " %d", path.steps[0],
                                                   path.states[length]));
    }
    require(trial,
            (int)json_array_size(traces) == expected && (int)g_hash_table_size(seen) == expected,
            "expected %d different paths of length %zu, not %u", expected, length,
            g_hash_table_size(seen));
}

static void count_graph(Trial *trial, States among) {
    int states = 0;
    int transitions = 0;
    EACH (state, trial->world->state_count)
        states += (among & BIT(state)) != 0;
    EACH_TRANSITION (transition, trial->world)
        transitions += (among & BIT(transition->from)) != 0;
    const json_t *graph = ask_graph(trial);
    require(trial,
            number_field(graph, "states") == states &&
                number_field(graph, "transitions") == transitions,
            "expected a graph of %d states and %d transitions", states, transitions);
}

static int state_of_node(Trial *trial, double node) {
    const json_t *entry = json_array_get(json_object_get(trial->answer, "nodes"), (size_t)node);
    return state_number(trial->world,
                        read_atoms(trial->world, json_object_get(entry, "state"), false));
}

// Returns how many transitions the edge stands for.
static int check_edge(Trial *trial, const json_t *edge) {
    World *world = trial->world;
    int from = state_of_node(trial, number_field(edge, "from"));
    int to = state_of_node(trial, number_field(edge, "to"));
    const json_t *events = json_object_get(edge, "events");
    size_t real = 0;
    size_t listed = 0;
    EACH_TRANSITION_FROM (transition, world, from) {
        bool found = false;
        EACH (i, transition->to == to ? json_array_size(events) : 0)
            found |=
                read_atoms(world, json_array_get(events, (size_t)i), true) == transition->event;
        real += transition->to == to;
        listed += found;
    }
    require(trial,
            listed > 0 && listed == json_array_size(events) &&
                json_is_true(json_object_get(edge, "more")) == (real > listed),
            "the edge from node %g to %g has the wrong events", number_field(edge, "from"),
            number_field(edge, "to"));
    return (int)real;
}

static void check_drawing(Trial *trial, States reachable) {
    const json_t *nodes = json_object_get(ask_graph(trial), "nodes");
    const json_t *edges = json_object_get(trial->answer, "edges");
    States drawn = 0;
    States initial = 0;
    EACH (node, json_array_size(nodes)) {
        int state = state_of_node(trial, node);
        if (!require(trial, state >= 0 && !(drawn & BIT(state)), "node %d is wrong", node))
            return;
        drawn |= BIT(state);
        if (json_is_true(json_object_get(json_array_get(nodes, (size_t)node), "initial")))
            initial |= BIT(state);
    }
    require(trial, drawn == reachable && initial == trial->world->initial, "the nodes are wrong");
    int transitions = 0;
    EACH (i, json_array_size(edges))
        transitions += check_edge(trial, json_array_get(edges, (size_t)i));
    require(trial, transitions == number_field(trial->answer, "transitions"), "an edge is missing");
}

static void examine(Trial *trial) {
    World *world = trial->world;
    int transitions = (int)world->transitions->len;
    States reachable = world->initial;
    EACH (i, world->state_count)
        reachable |= successors(world, reachable);
    bool branches = false;
    EACH_TRANSITION (transition, world)
        branches |= transition > transition_at(world, 0) &&
                    transition[-1].from == transition->from &&
                    transition[-1].event == transition->event;
    EACH (i, G_N_ELEMENTS(features))
        tally(features[i], transitions > 0 && strstr(world->text->str, features[i]));
    tally("no transition", transitions == 0);
    tally("nondeterministic", branches);
    tally("reachable dead end", (reachable & dead_ends(world)) != 0);
    tally("listed in full", transitions <= MOST_LISTED);
    if (!pose(trial, "all.q",
              ":- query label :: states; maxstep :: 0.\n:- query label :: steps; maxstep :: 1.\n"))
        return;
    set(trial, "solutions", "all");
    EACH (i, METHODS) {
        list_all(trial, methods[i], 0, world->state_count);
        if (transitions <= MOST_LISTED || i == (int)(trial->seed % METHODS))
            list_all(trial, methods[i], 1, transitions);
    }
    check_drawing(trial, reachable);
    set(trial, "count", "yes");
    count_graph(trial, reachable);
    set(trial, "all-states", "yes");
    count_graph(trial, all_states(world));
}

void states_and_transitions_agree(void **state) {
    (void)state;
    for_each_world(100, examine);
    EACH (i, G_N_ELEMENTS(features))
        assert_share(features[i], 2);
    assert_share("no transition", 0);
    assert_share("nondeterministic", 20);
    assert_share("reachable dead end", 5);
    assert_share("listed in full", 60);
}
