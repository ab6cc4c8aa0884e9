// The live instances: what each waits for, and the merging of those that are alike.
#include "run/agenda.h"

enum { WORTH_MERGING = 32 };

void members_add(GArray *members, const Instance *instance, MonitorVerdict verdict) {
    Member member = {instance->serial, instance, verdict};
    g_array_append_val(members, member);
    FOR_INDEX (i, instance->twins ? instance->twins->len : 0) {
        member.serial = AT(instance->twins, uint64_t, i);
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
    const Monitor *monitor = instance->subject->monitor;
    return step_count(monitor->expected) + step_count(monitor->broken_by);
}

Instance *instance_new(const Instance *model) {
    Instance *instance = g_malloc0(sizeof(Instance) + wait_count(model) * sizeof(Wait));
    *instance = *model;
    return instance;
}

void instance_enrol(Watchers *watchers, Instance *instance) {
    instance->serial = watchers->started++;
    instance->link.data = instance->doze.link.data = instance;
    FOR_INDEX (i, wait_count(instance))
        instance->waits[i] = (Wait){.link.data = instance, .rank = instance->serial};
    g_queue_push_tail_link(&watchers->instances, &instance->link);
    instance_settle(watchers, instance);
}

void instance_free(Watchers *watchers, Instance *instance) {
    g_queue_unlink(&watchers->instances, &instance->link);
    g_clear_pointer(&instance->twins, g_array_unref);
    g_free(instance);
}

static void await_steps(Watchers *watchers, const Instance *instance, const EventPattern *pattern,
                        Wait *waits, StepSet steps, bool surely) {
    Bindings bindings = subject_bindings(instance->subject);
    for (; steps; steps &= steps - 1) {
        int step = __builtin_ctzll(steps);
        waiters_add(watchers->awaiting_event, &waits[step], &AT(pattern->steps, PatternStep, step),
                    &bindings, surely);
    }
}

// Only for the steps that would change it, so that a repeated event does not meet it again.
static void await_events(Watchers *watchers, Instance *instance) {
    const EventPattern *expected = instance->subject->monitor->expected;
    const EventPattern *broken_by = instance->subject->monitor->broken_by;
    if (!instance->armed)
        await_steps(watchers, instance, expected, instance->waits,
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
    await_steps(watchers, instance, broken_by, waits, possibly, false);
    await_steps(watchers, instance, broken_by, waits, surely & ~possibly, true);
}

void instance_settle(Watchers *watchers, Instance *instance) {
    FOR_INDEX (i, wait_count(instance))
        wait_cancel(&instance->waits[i]);
    if (!instance->ended) {
        await_events(watchers, instance);
        agenda_add(watchers, instance);
        return;
    }
    agenda_remove(watchers, instance);
    instance_free(watchers, instance);
}

static void absorb(Instance *first, Instance *twin) {
    first->twins = first->twins ? first->twins : ARRAY_OF(uint64_t);
    g_array_append_val(first->twins, twin->serial);
    if (twin->twins)
        g_array_append_vals(first->twins, twin->twins->data, twin->twins->len);
    twin->ended = true;
}

// All that an instance's future depends on.
static GBytes *outlook_of(const Watchers *watchers, const Instance *instance) {
    bool timeless = instance->subject->monitor->to == FOR_EVER && !instance->unconfirmed &&
                    instance->start <= watchers->run->time;
    const uint64_t words[] = {(uintptr_t)instance->subject,
                              timeless,
                              timeless ? 0 : (uint64_t)instance->start,
                              (uint64_t)agenda_next_look(watchers, instance),
                              instance->expected_awaits,
                              instance->broken_awaits,
                              instance->broken_may_await,
                              instance->unconfirmed,
                              instance->armed,
                              instance->overdue,
                              instance->doubtful,
                              instance->wavered,
                              instance->by_repair};
    return g_bytes_new(words, sizeof words);
}

void watchers_merge_twins(Watchers *watchers) {
    if (watchers->instances.length < 2 * watchers->distinct_instances + WORTH_MERGING)
        return;
    g_autoptr(GHashTable) firsts =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (const GList *link = watchers->instances.head; link;) {
        Instance *instance = link->data;
        link = link->next;
        g_autoptr(GBytes) outlook = outlook_of(watchers, instance);
        Instance *first = g_hash_table_lookup(firsts, outlook);
        if (first) {
            absorb(first, instance);
            instance_settle(watchers, instance);
        } else {
            g_hash_table_insert(firsts, g_steal_pointer(&outlook), instance);
        }
    }
    watchers->distinct_instances = watchers->instances.length;
}
