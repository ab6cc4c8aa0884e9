#include "run/monitor/partials.h"

static bool includes(const Bindings *whole, const Bindings *part) {
    for (Slots rest = part->bound; rest; rest &= rest - 1) {
        int slot = __builtin_ctzll(rest);
        if (!(whole->bound >> slot & 1) || whole->of[slot] != part->of[slot])
            return false;
    }
    return true;
}

bool partials_merge(Partial *known, const Partial *partial) {
    bool alike = known->position == partial->position && known->step == partial->step &&
                 known->doubtful == partial->doubtful &&
                 known->bindings.bound == partial->bindings.bound &&
                 includes(&known->bindings, &partial->bindings);
    known->since = alike ? MAX(known->since, partial->since) : known->since;
    return alike;
}

const PatternStep *partial_step(const Monitors *monitors, const Partial *partial) {
    const Monitor *monitor = monitors->rules->pdata[partial->position];
    return &AT(monitor->after->steps, PatternStep, partial->step);
}

void partial_await(Monitors *monitors, Partial *partial, bool surely) {
    event_index_add(monitors->awaiting_after, &partial->wait, partial_step(monitors, partial),
                    &partial->bindings, surely);
}

void partial_begin(Monitors *monitors, Partial *partial) {
    partial->wait = (Wait){.link.data = partial, .rank = monitors->partials_begun++};
    partial_await(monitors, partial, false);
}

static void note_bound(Monitors *monitors, const Partial *partial) {
    GArray **sets = &monitors->bound_sets[partial->position];
    *sets = *sets ? *sets : pool_array(monitors->pool, sizeof(Slots));
    FOR_INDEX (i, (*sets)->len) {
        if (AT(*sets, Slots, i) == partial->bindings.bound)
            return;
    }
    g_array_append_val(*sets, partial->bindings.bound);
}

void partials_add(Monitors *monitors, const Partial *partial) {
    g_autoptr(GBytes) key = bindings_key(partial->position, &partial->bindings);
    GPtrArray *group = g_hash_table_lookup(monitors->partial_groups, key);
    if (!group)
        g_hash_table_insert(monitors->partial_groups, g_steal_pointer(&key),
                            group = g_ptr_array_new_with_free_func(g_free));
    FOR_EACH (Partial, known, group) {
        bool is_news = partial->since > known->since;
        if (!partials_merge(known, partial))
            continue;
        if (is_news)
            partial_await(monitors, known, false);
        return;
    }
    Partial *kept = g_memdup2(partial, sizeof *partial);
    kept->link = (GList){.data = kept};
    g_queue_push_tail_link(&monitors->partials, &kept->link);
    list_add(group, kept);
    partial_begin(monitors, kept);
    note_bound(monitors, kept);
}

static void drop_group(Monitors *monitors, GBytes *key) {
    const GPtrArray *group = g_hash_table_lookup(monitors->partial_groups, key);
    if (!group)
        return;
    FOR_EACH (Partial, partial, group) {
        wait_cancel(&partial->wait);
        g_queue_unlink(&monitors->partials, &partial->link);
    }
    g_hash_table_remove(monitors->partial_groups, key);
}

// Only a choice in the pattern can give a partial match more variables than a complete one.
static bool may_have_wider(const Monitors *monitors, const Partial *match) {
    const GArray *sets = monitors->bound_sets[match->position];
    bool wider = false;
    FOR_INDEX (i, sets->len)
        wider |= AT(sets, Slots, i) != match->bindings.bound &&
                 (AT(sets, Slots, i) & match->bindings.bound) == match->bindings.bound;
    return wider;
}

void partials_use_up(Monitors *monitors, const Partial *match) {
    if (!monitors->bound_sets[match->position])
        return;
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    list_add(keys, bindings_key(match->position, &match->bindings));
    for (const GList *link = may_have_wider(monitors, match) ? monitors->partials.head : NULL; link;
         link = link->next) {
        const Partial *partial = link->data;
        if (partial->position == match->position && includes(&partial->bindings, &match->bindings))
            list_add(keys, bindings_key(partial->position, &partial->bindings));
    }
    FOR_EACH (GBytes, key, keys)
        drop_group(monitors, key);
}
