// Keeps the list of live instances short, as every event goes through it.
#include "run/watchers.h"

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

void watchers_sweep(Watchers *watchers) {
    uint32_t kept = 0;
    FOR_INDEX (i, watchers->instances->len) {
        Instance *instance = &AT(watchers->instances, Instance, i);
        if (instance->ended)
            g_clear_pointer(&instance->twins, g_array_unref);
        else
            AT(watchers->instances, Instance, kept++) = *instance;
    }
    watchers->instances->len = kept;
}

static void absorb(Instance *first, Instance *twin) {
    first->twins = first->twins ? first->twins : ARRAY_OF(uint64_t);
    g_array_append_val(first->twins, twin->serial);
    if (twin->twins)
        g_array_append_vals(first->twins, twin->twins->data, twin->twins->len);
    twin->ended = true;
}

// All that an instance's future depends on.
static GBytes *outlook_of(const Instance *instance, int64_t now) {
    bool timeless = instance->subject->monitor->to == FOR_EVER && !instance->unconfirmed &&
                    instance->start <= now;
    const uint64_t words[] = {(uintptr_t)instance->subject,
                              timeless,
                              timeless ? 0 : (uint64_t)instance->start,
                              (uint64_t)instance->next_look,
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
    GArray *instances = watchers->instances;
    if (instances->len < 2 * watchers->distinct_instances + WORTH_MERGING)
        return;
    g_autoptr(GHashTable) firsts =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    watchers_sweep(watchers);
    FOR_INDEX (i, instances->len) {
        Instance *instance = &AT(instances, Instance, i);
        g_autoptr(GBytes) outlook = outlook_of(instance, watchers->run->time);
        Instance *first = g_hash_table_lookup(firsts, outlook);
        if (first)
            absorb(first, instance);
        else
            g_hash_table_insert(firsts, g_steal_pointer(&outlook), instance);
    }
    watchers_sweep(watchers);
    watchers->distinct_instances = instances->len;
}
