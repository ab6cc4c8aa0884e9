// The live instances: what each waits for, and the merging of those that are alike.
#include "run/monitor/agenda.h"

enum { WORTH_MERGING = 32 };

void members_add(GArray *members, const Instance *instance, MonitorVerdict verdict) {
    Member member = {instance->serial, instance, verdict};
    g_array_append_val(members, member);
    FOR_INDEX (i, instance->merged ? instance->merged->len : 0) {
        member.serial = AT(instance->merged, uint64_t, i);
        g_array_append_val(members, member);
    }
}

static int compare_members(gconstpointer left, gconstpointer right) {
    uint64_t first = ((const Member *)left)->serial;
    uint64_t second = ((const Member *)right)->serial;
    return (first > second) - (first < second);
}

void members_sort(GArray *members) {
    if (members->len > 1)
        g_array_sort(members, compare_members);
}

static uint32_t step_count(const EventPattern *pattern) {
    return pattern ? pattern->steps->len : 0;
}

static uint32_t wait_count(const Instance *instance) {
    const Monitor *monitor = instance->bound->monitor;
    return step_count(monitor->expected) + step_count(monitor->broken_by);
}

Instance *instance_new(const Instance *model) {
    Instance *instance = g_malloc0(sizeof(Instance) + wait_count(model) * sizeof(Wait));
    *instance = *model;
    return instance;
}

void instance_enrol(Monitors *monitors, Instance *instance) {
    instance->serial = monitors->started++;
    instance->link.data = instance->suspension.link.data = instance;
    FOR_INDEX (i, wait_count(instance))
        instance->waits[i] = (Wait){.link.data = instance, .rank = instance->serial};
    g_queue_push_tail_link(&monitors->instances, &instance->link);
    instance_settle(monitors, instance);
}

void instance_free(Monitors *monitors, Instance *instance) {
    g_queue_unlink(&monitors->instances, &instance->link);
    g_clear_pointer(&instance->merged, g_array_unref);
    g_free(instance);
}

static void await_steps(Monitors *monitors, const Instance *instance, const EventPattern *pattern,
                        Wait *waits, StepSet steps, bool surely) {
    Bindings bindings = bindings_of(instance->bound);
    for (; steps; steps &= steps - 1) {
        int step = __builtin_ctzll(steps);
        event_index_add(monitors->awaiting_event, &waits[step],
                        &AT(pattern->steps, PatternStep, step), &bindings, surely);
    }
}

// Only for the steps that would change it, so that a repeated event does not meet it again.
static void await_events(Monitors *monitors, Instance *instance) {
    const EventPattern *expected = instance->bound->monitor->expected;
    const EventPattern *broken_by = instance->bound->monitor->broken_by;
    if (!instance->armed)
        await_steps(monitors, instance, expected, instance->waits,
                    steps_that_lead_on(expected, instance->expected_awaits) |
                        steps_that_end(expected, instance->expected_awaits),
                    false);
    if (!broken_by)
        return;
    Wait *waits = instance->waits + step_count(expected);
    StepSet possibly =
        steps_that_lead_on(broken_by, instance->broken_may_await) |
        (instance->doubtful ? 0 : steps_that_end(broken_by, instance->broken_may_await));
    StepSet surely = steps_that_lead_on(broken_by, instance->broken_awaits) |
                     steps_that_end(broken_by, instance->broken_awaits);
    await_steps(monitors, instance, broken_by, waits, possibly, false);
    await_steps(monitors, instance, broken_by, waits, surely & ~possibly, true);
}

void instance_settle(Monitors *monitors, Instance *instance) {
    FOR_INDEX (i, wait_count(instance))
        wait_cancel(&instance->waits[i]);
    if (!instance->ended) {
        await_events(monitors, instance);
        agenda_add(monitors, instance);
        return;
    }
    agenda_remove(monitors, instance);
    instance_free(monitors, instance);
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
    bool timeless = instance->bound->monitor->to == FOR_EVER && !instance->unconfirmed &&
                    instance->start <= monitors->time;
    const uint64_t words[] = {(uintptr_t)instance->bound,
                              timeless,
                              timeless ? 0 : (uint64_t)instance->start,
                              (uint64_t)agenda_next_look(monitors, instance),
                              instance->expected_awaits,
                              instance->broken_awaits,
                              instance->broken_may_await,
                              instance->unconfirmed,
                              instance->armed,
                              instance->overdue,
                              instance->doubtful,
                              instance->was_open,
                              instance->by_repair};
    return g_bytes_new(words, sizeof words);
}

void monitors_merge_instances(Monitors *monitors) {
    if (monitors->instances.length < 2 * monitors->distinct_instances + WORTH_MERGING)
        return;
    g_autoptr(GHashTable) firsts =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (const GList *link = monitors->instances.head; link;) {
        Instance *instance = link->data;
        link = link->next;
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
