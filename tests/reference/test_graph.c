// Drawings of the transition system, whole and with states merged.
#include "trial.h"

// The most events that an edge lists in JSON.
enum { MOST_EVENTS = 256 };

// Nodes are known by the atoms that their states have among `shown`.
typedef struct {
    Trial *trial;
    Atoms shown; // of fluents and of actions
    States reachable;
} Picture;

static Atoms node_of_state(const Picture *picture, int state) {
    return picture->trial->world->states[state] & picture->shown;
}

static Atoms node_at(const Picture *picture, double number) {
    const json_t *nodes = json_object_get(picture->trial->answer, "nodes");
    return read_atoms(picture->trial->world,
                      json_object_get(json_array_get(nodes, (size_t)number), "state"), false);
}

static States states_of_node(const Picture *picture, Atoms node) {
    States states = 0;
    EACH (state, picture->trial->world->state_count)
        states |= node_of_state(picture, state) == node ? BIT(state) : 0;
    return states & picture->reachable;
}

static void check_nodes(const Picture *picture) {
    Trial *trial = picture->trial;
    const json_t *nodes = json_object_get(trial->answer, "nodes");
    States drawn = 0;
    EACH (number, json_array_size(nodes)) {
        States states = states_of_node(picture, node_at(picture, number));
        bool initial =
            json_is_true(json_object_get(json_array_get(nodes, (size_t)number), "initial"));
        require(trial,
                states && !(drawn & states) && initial == ((states & trial->world->initial) != 0),
                "node %d is wrong", number);
        drawn |= states;
    }
    require(trial, drawn == picture->reachable, "a node is missing");
}

// Returns how many transitions the edge stands for.
static int check_edge(const Picture *picture, const json_t *edge) {
    World *world = picture->trial->world;
    States from = states_of_node(picture, node_at(picture, number_field(edge, "from")));
    States to = states_of_node(picture, node_at(picture, number_field(edge, "to")));
    g_autoptr(GHashTable) unlisted =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    int transitions = 0;
    EACH_TRANSITION (transition, world) {
        if (!(from & BIT(transition->from)) || !(to & BIT(transition->to)))
            continue;
        Atoms event = transition->event & picture->shown;
        g_hash_table_add(unlisted, g_memdup2(&event, sizeof event));
        transitions++;
    }
    const json_t *events = json_object_get(edge, "events");
    bool right = json_array_size(events) == MIN(g_hash_table_size(unlisted), MOST_EVENTS);
    EACH (i, json_array_size(events)) {
        Atoms event = read_atoms(world, json_array_get(events, (size_t)i), true) & picture->shown;
        right &= g_hash_table_remove(unlisted, &event);
    }
    require(picture->trial,
            right && transitions > 0 &&
                json_is_true(json_object_get(edge, "more")) == (g_hash_table_size(unlisted) > 0),
            "the edge from node %g to %g has the wrong events", number_field(edge, "from"),
            number_field(edge, "to"));
    return transitions;
}

// Returns whether it has its counts.
static bool check_graph(const Picture *picture) {
    Trial *trial = picture->trial;
    const json_t *edges = json_object_get(trial->answer, "edges");
    check_nodes(picture);
    int missing = 0;
    EACH_TRANSITION (transition, trial->world)
        missing += (picture->reachable & BIT(transition->from)) != 0;
    bool is_counted = json_object_get(trial->answer, "transitions") != NULL;
    require(trial, !is_counted || number_field(trial->answer, "transitions") == missing,
            "the count is wrong");
    EACH (i, json_array_size(edges))
        missing -= check_edge(picture, json_array_get(edges, (size_t)i));
    require(trial, missing == 0, "an edge is missing");
    return is_counted;
}

static void check_picture(Trial *trial, Atoms shown) {
    Picture picture = {trial, shown, reachable_from(trial->world, trial->world->initial)};
    if (!pose(trial, "none.q", ""))
        return;
    ask_graph(trial);
    bool is_counted = check_graph(&picture);
    require(trial, is_counted || trial->works_backward, "the counts are missing");
    tally("drawn on demand", !is_counted);
    tally("merged", (int)json_array_size(json_object_get(trial->answer, "nodes")) <
                        __builtin_popcountll(picture.reachable));
    if (starve_graph(trial))
        check_graph(&picture);
}

static void examine(Trial *trial) {
    const Family *chosen = random_family(trial->world, (Scope){.kinds = FLUENTS}, NULL);
    Atoms atoms = 0;
    EACH_FAMILY (family, trial->world) {
        bool is_shown = family == chosen || (is_action(family) && !is_label(family));
        EACH (instance, is_shown ? family->instances : 0)
            atoms |= atoms_of_constant(family, instance);
    }
    EACH (backward, 2) {
        trial->works_backward = backward;
        trial->shown = "all";
        check_picture(trial, ~(Atoms)0);
        trial->shown = chosen->name;
        check_picture(trial, atoms);
    }
}

void graphs_agree(void **state) {
    (void)state;
    for_each_world(100, examine);
    assert_share("drawn on demand", 25);
    assert_share("merged", 20);
    assert_starved_both_ways();
}
