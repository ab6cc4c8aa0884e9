// The states and transitions themselves: listed and counted.
#include "split.h"

#include <string.h>

enum { MOST_LISTED = 250 };

static const char *const features[] = {
    "simpleFluent", "sdFluent",    ":: action",      "attribute",      "additiveFluent",
    "decrements",   " unless ",    "additiveAction", ":- constants r", "exogenous r",
    " where ",      "count[",      " mod ",          " iff ",          "may cause",
    "always ",      "constraint ", "noconcurrency.", " except ",       "exogenous d",
    "abAction",     "never ",      "impossible ",    "rigid ",         "strong_noconcurrency",
    "maxAdditive",  "(bit,bit)",   "(place)",        "D | D",          "Y | ",
    "caused false"};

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

static void check_counts(Trial *trial) {
    const World *world = trial->world;
    if (!pose(trial, "none.q", ""))
        return;
    set(trial, "count", "yes");
    count_graph(trial, reachable_from(world, world->initial));
    set(trial, "all-states", "yes");
    count_graph(trial, all_states(world));
}

static void examine(Trial *trial) {
    World *world = trial->world;
    int transitions = (int)world->transitions->len;
    States reachable = reachable_from(world, world->initial);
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
    trial->works_backward = trial->seed % 2;
    check_counts(trial);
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

static void examine_split(Trial *trial) {
    with_split_files(trial, check_counts);
}

void included_files_agree(void **state) {
    (void)state;
    for_each_world(60, examine_split);
}
