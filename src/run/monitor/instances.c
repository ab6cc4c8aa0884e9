// The live instances: what each waits for, and the merging of those that are alike.
#include "run/monitor/agenda.h"
#include "run/monitor/interval.h"

enum { WORTH_MERGING = 32 };

static uint32_t step_count(const EventPattern *pattern) {
    return pattern ? pattern->steps->len : 0;
}

static uint32_t wait_count(const Monitor *monitor) {
    return step_count(monitor->expected) + step_count(monitor->broken_by);
}

Instance *instance_new(Monitors *monitors, BoundMonitor *bound, int64_t start, bool doubtful) {
    const Monitor *monitor = bound->plan->monitor;
    if (!bound_prepare(monitors, bound))
        return NULL;
    StepSet breaks = monitor->broken_by ? step_set(monitor->broken_by->starts) : 0;
    Instance *instance = g_malloc(sizeof(Instance) + wait_count(monitor) * sizeof(Wait));
    *instance =
        (Instance){.bound = bound,
                   .start = start,
                   .line = monitors->line,
                   .opens = start,
                   .deadline = start,
                   .next_look = start,
                   .failed_at = BEFORE_ALL_TIME,
                   .unconfirmed = true,
                   .armed = !monitor->expected || monitor->expected->nullable,
                   .doubtful = doubtful,
                   .by_repair = monitors->is_repair,
                   .expected_awaits = monitor->expected ? step_set(monitor->expected->starts) : 0,
                   .broken_awaits = breaks,
                   .broken_may_await = breaks};
    return instance;
}

bool instance_confirm(Monitors *monitors, Instance *instance) {
    if (!instance->unconfirmed || instance->ended)
        return !instance->ended;
    Test *context = instance->bound->context;
    Truth truth = context ? monitors->stepper->truth(monitors->stepper, context) : TRUTH_TRUE;
    instance->unconfirmed = false;
    instance->ended = truth == TRUTH_FALSE;
    instance->doubtful |= truth == TRUTH_OPEN;
    if (!instance->ended)
        interval_open(monitors, instance);
    return !instance->ended;
}

static void listen_for_events(Monitors *monitors, Instance *instance) {
    Plan *plan = instance->bound->plan;
    Bindings bindings = binding_key_spread(&instance->bound->key);
    instance->subject = plan->subject == plan->slots
                            ? instance->bound
                            : monitors_bind(monitors, plan, &bindings, plan->subject);
    wait_join(&instance->suspension, &instance->subject->listeners);
}

void instance_enrol(Monitors *monitors, Instance *instance, uint64_t serial) {
    instance->serial = serial;
    instance->link.data = instance->suspension.link.data = instance;
    FOR_INDEX (i, wait_count(monitor_of(instance)))
        instance->waits[i] = (Wait){.link.data = instance, .rank = monitors->enrolled};
    monitors->enrolled++;
    g_queue_push_tail_link(&monitors->instances, &instance->link);
    if (instance->bound->plan->events)
        listen_for_events(monitors, instance);
    instance->bound->is_watched = instance->bound->plan->failures != NULL;
    instance_settle(monitors, instance);
}

void instance_free(Instance *instance) {
    g_clear_pointer(&instance->merged, g_array_unref);
    pool_free(instance->history ? instance->history->pool : NULL);
    g_free(instance);
}

bool instance_advance(const Monitors *monitors, Instance *instance, const GArray *occurrences) {
    const Signature *signature = monitors->signature;
    const Monitor *monitor = monitor_of(instance);
    Bindings bindings = binding_key_spread(&instance->bound->key);
    if (!instance->armed)
        instance->armed = pattern_advance(signature, monitor->expected, &instance->expected_awaits,
                                          &bindings, occurrences, &instance->doubtful);
    if (!monitor->broken_by)
        return false;
    instance->doubtful |=
        pattern_advance(signature, monitor->broken_by, &instance->broken_may_await, &bindings,
                        occurrences, &(bool){false});
    return pattern_advance(signature, monitor->broken_by, &instance->broken_awaits, &bindings,
                           occurrences, NULL);
}

static void await_steps(Monitors *monitors, const Instance *instance, const EventPattern *pattern,
                        Wait *waits, StepSet steps, bool surely) {
    Bindings bindings = binding_key_spread(&instance->bound->key);
    for (; steps; steps &= steps - 1) {
        int step = __builtin_ctzll(steps);
        event_index_add(monitors->awaiting_event, &waits[step],
                        &AT(pattern->steps, PatternStep, step), &bindings, surely);
    }
}

// Only for the steps that would change it, so that a repeated event does not meet it again. A
// deferred start cannot tell which those are.
static void await_events(Monitors *monitors, Instance *instance) {
    const EventPattern *expected = monitor_of(instance)->expected;
    const EventPattern *broken_by = monitor_of(instance)->broken_by;
    StepSet all = instance_is_deferred(instance) ? ~(StepSet)0 : 0;
    if (!instance->armed)
        await_steps(monitors, instance, expected, instance->waits,
                    (all & first_slots(step_count(expected))) |
                        steps_that_lead_on(expected, instance->expected_awaits) |
                        steps_that_end(expected, instance->expected_awaits),
                    false);
    if (!broken_by)
        return;
    Wait *waits = instance->waits + step_count(expected);
    StepSet possibly =
        (all & first_slots(step_count(broken_by))) |
        steps_that_lead_on(broken_by, instance->broken_may_await) |
        (instance->doubtful ? 0 : steps_that_end(broken_by, instance->broken_may_await));
    StepSet surely = steps_that_lead_on(broken_by, instance->broken_awaits) |
                     steps_that_end(broken_by, instance->broken_awaits);
    await_steps(monitors, instance, broken_by, waits, possibly, false);
    await_steps(monitors, instance, broken_by, waits, surely & ~possibly, true);
}

static void detach_repairs(const Monitors *monitors, const Instance *instance) {
    if (instance->failed_at == BEFORE_ALL_TIME)
        return;
    FOR_INDEX (i, monitors->repairs->len) {
        WantedRepair *repair = &AT(monitors->repairs, WantedRepair, i);
        repair->repeating = repair->repeating == instance ? NULL : repair->repeating;
    }
}

void instance_settle(Monitors *monitors, Instance *instance) {
    FOR_INDEX (i, wait_count(monitor_of(instance)))
        wait_cancel(&instance->waits[i]);
    if (!instance->ended) {
        await_events(monitors, instance);
        agenda_add(monitors, instance);
        return;
    }
    agenda_remove(monitors, instance);
    wait_cancel(&instance->suspension);
    detach_repairs(monitors, instance);
    instance->bound->is_watched = instance->bound->is_spent;
    g_queue_unlink(&monitors->instances, &instance->link);
    instance_free(instance);
}

static void absorb(Instance *first, Instance *duplicate) {
    first->merged = first->merged ? first->merged : ARRAY_OF(uint64_t);
    g_array_append_val(first->merged, duplicate->serial);
    if (duplicate->merged)
        g_array_append_vals(first->merged, duplicate->merged->data, duplicate->merged->len);
    duplicate->ended = true;
}

// All that an instance's future depends on.
static GBytes *future_of(const Monitors *monitors, const Instance *instance) {
    bool timeless = instance->deadline == FOR_EVER && !instance->unconfirmed &&
                    instance->start <= monitors->time;
    int64_t next_look = agenda_next_look(monitors, instance);
    const uint64_t words[] = {
        (uintptr_t)instance->bound,
        timeless,
        timeless ? 0 : (uint64_t)instance->start,
        timeless ? 0 : (uint64_t)instance->opens,
        (uint64_t)instance->deadline,
        (uint64_t)(instance->bound->plan->events ? MAX(next_look, monitors->time) : next_look),
        (uint64_t)instance->failed_at,
        instance->expected_awaits,
        instance->broken_awaits,
        instance->broken_may_await,
        instance->unconfirmed,
        instance->armed,
        instance->overdue,
        instance->doubtful,
        instance->was_open,
        instance->was_violated,
        instance->is_failing,
        instance->by_repair};
    return g_bytes_new(words, sizeof words);
}

// A verdict tells the line of its own start, and a repair counts for its own instance only.
static bool may_merge(const Instance *instance) {
    const Monitor *monitor = monitor_of(instance);
    return instance->line == 0 && !instance_is_deferred(instance) &&
           !(monitor->repeats && monitor->on_violation->len > 0);
}

void monitors_merge_instances(Monitors *monitors) {
    if (monitors->instances.length < 2 * monitors->distinct_instances + WORTH_MERGING)
        return;
    g_autoptr(GHashTable) firsts =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (const GList *link = monitors->instances.head; link;) {
        Instance *instance = link->data;
        link = link->next;
        if (!may_merge(instance))
            continue;
        g_autoptr(GBytes) future = future_of(monitors, instance);
        Instance *first = g_hash_table_lookup(firsts, future);
        if (first) {
            absorb(first, instance);
            instance_settle(monitors, instance);
        } else {
            g_hash_table_insert(firsts, g_steal_pointer(&future), instance);
        }
    }
    monitors->distinct_instances = monitors->instances.length;
}
