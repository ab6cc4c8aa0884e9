// A simulator finds the changed formulas cheaply, but formulas cannot be added to it. So a new
// formula is polled (evaluated after each change) until polling has cost as much as a rebuild.
#include "run/ground/watch.h"
#include "run/ground/tuning.h"

struct Watcher {
    States *states;
    Pool *simulator_pool;
    Simulator *simulator;
    GPtrArray *simulated; // by the simulator's keys
    GPtrArray *polled;
    uint64_t polling_cost; // since the simulator was made
    bool is_behind;
};

static void drop_simulator(void *watcher) {
    pool_free(((Watcher *)watcher)->simulator_pool);
}

Watcher *watcher_new(Pool *pool, States *states) {
    Watcher *watcher = POOL_INIT(pool, Watcher, .states = states, .simulated = pool_list(pool),
                                 .polled = pool_list(pool));
    return pool_adopt(pool, watcher, drop_simulator);
}

static void poll_later(Watcher *watcher, Watched *watched) {
    if (!watched->is_polled)
        list_add(watcher->polled, watched);
    watched->is_polled = true;
}

// The simulator holds one state at a time, so it cannot tell when an open truth is settled.
static bool needs_polling(const Watcher *watcher, const Watched *watched) {
    return watched->is_wanted &&
           (!watched->is_simulated || states_truth(watcher->states, watched->lit) == TRUTH_OPEN);
}

void watcher_add(Watcher *watcher, Watched *watched) {
    watched->is_wanted = true;
    if (needs_polling(watcher, watched))
        poll_later(watcher, watched);
}

void watcher_follow(Watcher *watcher) {
    watcher->is_behind = true;
    if (watcher->simulator)
        states_load_touched(watcher->states, watcher->simulator);
}

// Loads each state into the simulator, and polls the formulas whose value changes.
static void sweep(Watcher *watcher) {
    GArray *flips = watcher->simulator->flips;
    FOR_INDEX (row, watcher->states->row_count) {
        states_load_row(watcher->states, row, watcher->simulator);
        simulator_propagate(watcher->simulator);
        FOR_VALUE (uint32_t, flip, flips)
            poll_later(watcher, watcher->simulated->pdata[flip / 2]);
        flips->len = 0;
    }
}

static void add_to_simulator(Watcher *watcher, Watched *watched) {
    if (!watched->is_wanted || watched->is_simulated)
        return;
    watched->is_simulated = true;
    simulator_add_watch(watcher->simulator, watched->lit, watcher->simulated->len);
    list_add(watcher->simulated, watched);
}

static void rebuild_simulator(Watcher *watcher) {
    g_autoptr(GPtrArray) formerly = g_ptr_array_copy(watcher->simulated, NULL, NULL);
    g_ptr_array_set_size(watcher->simulated, 0);
    drop_simulator(watcher);
    watcher->simulator_pool = pool_new();
    watcher->simulator = system_simulator(watcher->simulator_pool, watcher->states->system);
    FOR_EACH (Watched, watched, formerly) {
        watched->is_simulated = false;
        add_to_simulator(watcher, watched);
    }
    FOR_EACH (Watched, watched, watcher->polled)
        add_to_simulator(watcher, watched);
    simulator_start(watcher->simulator, watcher->states->shared);
    states_load_row(watcher->states, 0, watcher->simulator);
    simulator_propagate(watcher->simulator);
    watcher->simulator->flips->len = 0;
    watcher->polling_cost = 0;
}

static uint64_t price_of_rebuilding(const Watcher *watcher) {
    const System *system = watcher->states->system;
    return PRICE_PER_CELL *
               (uint64_t)(watcher->simulator ? watcher->simulator->cone->visited->len : 0) +
           system->variables->len + circuit_size(system->circuit) / NODES_PER_PRICE;
}

void watcher_report(Watcher *watcher, TruthVisitor *visit, void *context) {
    if (!watcher->is_behind)
        return;
    watcher->is_behind = false;
    if (watcher->simulator)
        sweep(watcher);
    uint32_t kept = 0;
    FOR_EACH (Watched, watched, watcher->polled) {
        watcher->polling_cost += watched->is_wanted != watched->is_simulated;
        if (watched->is_wanted)
            visit(watched->owner, states_truth(watcher->states, watched->lit), context);
        watched->is_polled = needs_polling(watcher, watched);
        if (watched->is_polled)
            watcher->polled->pdata[kept++] = watched;
    }
    g_ptr_array_set_size(watcher->polled, (gint)kept);
    if (watcher->polling_cost > price_of_rebuilding(watcher))
        rebuild_simulator(watcher);
}
