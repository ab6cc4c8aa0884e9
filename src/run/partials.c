#include "run/partials.h"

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

const PatternStep *partial_step(const Watchers *watchers, const Partial *partial) {
    const Monitor *monitor = watchers->monitors->pdata[partial->position];
    return &AT(monitor->after->steps, PatternStep, partial->step);
}

void partial_await(Watchers *watchers, Partial *partial, bool surely) {
    waiters_add(watchers->awaiting_after, &partial->wait, partial_step(watchers, partial),
                &partial->bindings, surely);
}

void partial_begin(Watchers *watchers, Partial *partial) {
    partial->wait = (Wait){.link.data = partial, .rank = watchers->partials_begun++};
    partial_await(watchers, partial, false);
}

static void note_bound(Watchers *watchers, const Partial *partial) {
    GArray **sets = &watchers->bound_sets[partial->position];
    *sets = *sets ? *sets : pool_array(watchers->run->pool, sizeof(Slots));
    FOR_INDEX (i, (*sets)->len) {
        if (AT(*sets, Slots, i) == partial->bindings.bound)
            return;
    }
    g_array_append_val(*sets, partial->bindings.bound);
}

void partials_add(Watchers *watchers, const Partial *partial) {
    g_autoptr(GBytes) key = bindings_key(partial->position, &partial->bindings);
    GPtrArray *group = g_hash_table_lookup(watchers->partial_groups, key);
    if (!group)
        g_hash_table_insert(watchers->partial_groups, g_steal_pointer(&key),
                            group = g_ptr_array_new_with_free_func(g_free));
    FOR_EACH (Partial, known, group) {
        bool is_news = partial->since > known->since;
        if (!partials_merge(known, partial))
            continue;
        if (is_news)
            partial_await(watchers, known, false);
        return;
    }
    Partial *kept = g_memdup2(partial, sizeof *partial);
    kept->link = (GList){.data = kept};
    g_queue_push_tail_link(&watchers->partials, &kept->link);
    list_add(group, kept);
    partial_begin(watchers, kept);
    note_bound(watchers, kept);
}

static void drop_group(Watchers *watchers, GBytes *key) {
    const GPtrArray *group = g_hash_table_lookup(watchers->partial_groups, key);
    if (!group)
        return;
    FOR_EACH (Partial, partial, group) {
        wait_cancel(&partial->wait);
        g_queue_unlink(&watchers->partials, &partial->link);
    }
    g_hash_table_remove(watchers->partial_groups, key);
}

// Only a choice in the pattern can give a partial match more variables than a complete one.
static bool may_have_wider(const Watchers *watchers, const Partial *match) {
    const GArray *sets = watchers->bound_sets[match->position];
    bool wider = false;
    FOR_INDEX (i, sets->len)
        wider |= AT(sets, Slots, i) != match->bindings.bound &&
                 (AT(sets, Slots, i) & match->bindings.bound) == match->bindings.bound;
    return wider;
}

void partials_use_up(Watchers *watchers, const Partial *match) {
    if (!watchers->bound_sets[match->position])
        return;
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    list_add(keys, bindings_key(match->position, &match->bindings));
    for (const GList *link = may_have_wider(watchers, match) ? watchers->partials.head : NULL; link;
         link = link->next) {
        const Partial *partial = link->data;
        if (partial->position == match->position && includes(&partial->bindings, &match->bindings))
            list_add(keys, bindings_key(partial->position, &partial->bindings));
    }
    FOR_EACH (GBytes, key, keys)
        drop_group(watchers, key);
}
