// A net finds what changed without looking at the rest, but it cannot grow. So a new formula is
// polled, until polling has cost as much as a new net would.
#include "run/lookout.h"

enum { PRICE_PER_CELL = 4, NODES_PER_PRICE = 16 };

struct Lookout {
    States *states;
    Pool *simulator_pool;
    Simulator *simulator;
    GPtrArray *wired; // by the net's keys
    GPtrArray *polled;
    uint64_t waste; // since the net was made
    bool is_behind;
};

static void drop_net(void *lookout) {
    pool_free(((Lookout *)lookout)->simulator_pool);
}

Lookout *lookout_new(Pool *pool, States *states) {
    Lookout *lookout = POOL_NEW(pool, Lookout);
    *lookout = (Lookout){.states = states, .wired = pool_list(pool), .polled = pool_list(pool)};
    return pool_adopt(pool, lookout, drop_net);
}

static void poll_later(Lookout *lookout, Sentry *sentry) {
    if (!sentry->is_polled)
        list_add(lookout->polled, sentry);
    sentry->is_polled = true;
}

// The net holds one state at a time, so it cannot tell when an open truth is settled.
static bool needs_polling(const Lookout *lookout, const Sentry *sentry) {
    return sentry->is_wanted &&
           (!sentry->is_wired || states_truth(lookout->states, sentry->lit) == TRUTH_OPEN);
}

void lookout_post(Lookout *lookout, Sentry *sentry) {
    sentry->is_wanted = true;
    if (needs_polling(lookout, sentry))
        poll_later(lookout, sentry);
}

void lookout_follow(Lookout *lookout) {
    lookout->is_behind = true;
    if (lookout->simulator)
        states_load_touched(lookout->states, lookout->simulator);
}

// Takes the net through the states, and has what changes on the way polled.
static void sweep(Lookout *lookout) {
    GArray *flips = lookout->simulator->flips;
    FOR_INDEX (row, lookout->states->row_count) {
        states_load_row(lookout->states, row, lookout->simulator);
        simulator_propagate(lookout->simulator);
        FOR_INDEX (i, flips->len)
            poll_later(lookout, lookout->wired->pdata[indices_at(flips, i) / 2]);
        flips->len = 0;
    }
}

static void wire(Lookout *lookout, Sentry *sentry) {
    if (!sentry->is_wanted || sentry->is_wired)
        return;
    sentry->is_wired = true;
    simulator_add_watch(lookout->simulator, sentry->lit, lookout->wired->len);
    list_add(lookout->wired, sentry);
}

static void rewire(Lookout *lookout) {
    const System *system = lookout->states->system;
    g_autoptr(GPtrArray) formerly = g_ptr_array_copy(lookout->wired, NULL, NULL);
    g_ptr_array_set_size(lookout->wired, 0);
    drop_net(lookout);
    lookout->simulator_pool = pool_new();
    lookout->simulator = simulator_new(lookout->simulator_pool, system);
    FOR_EACH (Sentry, sentry, formerly) {
        sentry->is_wired = false;
        wire(lookout, sentry);
    }
    FOR_EACH (Sentry, sentry, lookout->polled)
        wire(lookout, sentry);
    simulator_start(lookout->simulator);
    FOR_INDEX (variable, system->variables->len)
        simulator_load(lookout->simulator, variable, 0,
                       states_position(lookout->states, 0, variable));
    simulator_propagate(lookout->simulator);
    lookout->simulator->flips->len = 0;
    lookout->waste = 0;
}

static uint64_t price_of_net(const Lookout *lookout) {
    const System *system = lookout->states->system;
    return PRICE_PER_CELL *
               (uint64_t)(lookout->simulator ? lookout->simulator->cone->visited->len : 0) +
           system->variables->len + circuit_size(system->circuit) / NODES_PER_PRICE;
}

void lookout_report(Lookout *lookout, TruthVisitor *visit, void *context) {
    if (!lookout->is_behind)
        return;
    lookout->is_behind = false;
    if (lookout->simulator)
        sweep(lookout);
    uint32_t kept = 0;
    FOR_EACH (Sentry, sentry, lookout->polled) {
        lookout->waste += sentry->is_wanted != sentry->is_wired;
        if (sentry->is_wanted)
            visit(sentry->owner, states_truth(lookout->states, sentry->lit), context);
        sentry->is_polled = needs_polling(lookout, sentry);
        if (sentry->is_polled)
            lookout->polled->pdata[kept++] = sentry;
    }
    g_ptr_array_set_size(lookout->polled, (gint)kept);
    if (lookout->waste > price_of_net(lookout))
        rewire(lookout);
}
