#include "run/monitor/late_starts.h"

#include "run/monitor/interval.h"

void deferred_record(Instance *deferred, const GArray *occurrences) {
    if (!deferred->history) {
        Pool *pool = pool_new();
        deferred->history = POOL_INIT(pool, History, pool, pool_list(pool));
    }
    Pool *pool = deferred->history->pool;
    GArray *kept =
        g_array_append_vals(pool_array(pool, sizeof(Fact)), occurrences->data, occurrences->len);
    FOR_INDEX (i, kept->len)
        AT(kept, Fact, i).constant = ground_keep(pool, AT(kept, Fact, i).constant);
    list_add(deferred->history->transitions, kept);
}

// Makes the instance, if the first `count` transitions of the history leave it unbroken.
static Instance *replay(Monitors *monitors, const Instance *deferred, BoundMonitor *bound,
                        uint32_t count) {
    Instance *instance = instance_new(monitors, bound, deferred->start, deferred->doubtful);
    if (!instance)
        return NULL;
    instance->line = deferred->line;
    instance->by_repair = deferred->by_repair;
    FOR_INDEX (i, count) {
        if (instance_advance(monitors, instance, deferred->history->transitions->pdata[i])) {
            instance_free(instance);
            return NULL;
        }
    }
    return instance;
}

static const GPtrArray *bind_all(Monitors *monitors, const Instance *deferred) {
    Bindings match = binding_key_spread(&deferred->bound->key);
    return monitors_bind_all(monitors, deferred->bound->plan, &match);
}

// Whether the transition fits a last step of `broken_by`. It spares most instances the replay.
static bool may_break(const Monitors *monitors, const BoundMonitor *bound,
                      const GArray *occurrences) {
    const EventPattern *pattern = bound->plan->monitor->broken_by;
    StepSet steps = first_slots(pattern->steps->len);
    Bindings bindings = binding_key_spread(&bound->key);
    return pattern_advance(monitors->signature, pattern, &steps, &bindings, occurrences, NULL);
}

void deferred_break(Monitors *monitors, const Instance *deferred, GPtrArray *made) {
    const GPtrArray *history = deferred->history->transitions;
    const GArray *last = history->pdata[history->len - 1];
    if (!monitor_of(deferred)->broken_by)
        return;
    const GPtrArray *found = bind_all(monitors, deferred);
    FOR_EACH (BoundMonitor, bound, found) {
        Instance *instance = may_break(monitors, bound, last)
                                 ? replay(monitors, deferred, bound, history->len - 1)
                                 : NULL;
        if (instance && instance_advance(monitors, instance, last)) {
            instance_enrol(monitors, instance, deferred->serial);
            monitors_conclude(monitors, instance, MONITOR_BROKEN);
            list_add(made, instance);
        } else if (instance) {
            instance_free(instance);
        }
    }
}

void deferred_expand(Monitors *monitors, Instance *deferred, GPtrArray *made) {
    const GPtrArray *found = bind_all(monitors, deferred);
    FOR_EACH (BoundMonitor, bound, found) {
        Instance *instance = replay(monitors, deferred, bound,
                                    deferred->history ? deferred->history->transitions->len : 0);
        if (!instance)
            continue;
        instance_enrol(monitors, instance, deferred->serial);
        list_add(made, instance);
    }
    deferred->ended = true;
}

// Brings an instance from the outset up to now, given that its rule held at every look so far.
// Returns whether it is still live.
static bool catch_up(const Monitors *monitors, Instance *instance) {
    const Monitor *monitor = monitor_of(instance);
    FOR_INDEX (attempt, 2) {
        bool is_over =
            instance->deadline <= monitors->looked ||
            (monitor->mode == MONITOR_EVENTUALLY && instance->next_look <= monitors->looked);
        if (is_over && monitor->period == 0)
            return false;
        // The interval is moved whole, so that the second attempt sees the looks that it has had.
        int64_t periods =
            is_over ? MAX(monitors->looked - instance->deadline, 0) / monitor->period : 0;
        instance->opens += periods * monitor->period;
        instance->deadline += periods * monitor->period;
        if (is_over)
            interval_reopen(instance, instance->deadline);
    }
    instance->next_look = interval_look_after(instance, monitors->looked);
    return true;
}

typedef struct {
    Monitors *monitors;
    Plan *plan;
} Search;

static void take_failure(const Bindings *bindings, Truth truth, void *context) {
    const Search *search = context;
    BoundMonitor *bound = truth == TRUTH_FALSE ? NULL
                                               : monitors_bind(search->monitors, search->plan,
                                                               bindings, search->plan->slots);
    if (bound)
        bound->turned_at = search->monitors->line;
    if (bound && !bound->is_watched) {
        bound->is_watched = true;
        list_add(search->monitors->found, bound);
    }
}

void monitors_start_failing(Monitors *monitors) {
    FOR_INDEX (position, monitors->rules->len) {
        Plan *plan = &monitors->plans[position];
        if (!plan->failures)
            continue;
        monitors->found->len = 0;
        monitors->stepper->find_changes(monitors->stepper, plan->failures, take_failure,
                                        &(Search){monitors, plan});
        FOR_EACH (BoundMonitor, bound, monitors->found) {
            Instance *instance = instance_new(monitors, bound, monitors->outset.time, false);
            if (!instance)
                continue;
            instance->line = 0;
            instance->by_repair = false;
            instance->ended =
                !instance_confirm(monitors, instance) || !catch_up(monitors, instance);
            instance_enrol(monitors, instance, position);
        }
    }
}
