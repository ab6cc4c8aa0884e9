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

static BindingKey key_of(const Partial *partial) {
    return (BindingKey){partial->position, partial->bindings.bound, partial->bindings.of};
}

static GPtrArray *group_of(const Monitors *monitors, const Partial *partial) {
    BindingKey key = key_of(partial);
    GPtrArray *group = g_hash_table_lookup(monitors->partial_groups, &key);
    if (group)
        return group;
    BindingKey *kept =
        g_malloc(sizeof key + monitors->plans[partial->position].variables->len * sizeof(Value));
    *kept = binding_key_keep(key, (Value *)(kept + 1));
    g_hash_table_insert(monitors->partial_groups, kept,
                        group = g_ptr_array_new_with_free_func(g_free));
    return group;
}

void partials_add(Monitors *monitors, const Partial *partial) {
    GPtrArray *group = group_of(monitors, partial);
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
    slot_sets_add(monitors->plans[kept->position].partial_slots, kept->bindings.bound);
}

static void drop_group(Monitors *monitors, const Partial *member) {
    BindingKey key = key_of(member);
    const GPtrArray *group = g_hash_table_lookup(monitors->partial_groups, &key);
    if (!group)
        return;
    FOR_EACH (Partial, partial, group) {
        wait_cancel(&partial->wait);
        g_queue_unlink(&monitors->partials, &partial->link);
    }
    g_hash_table_remove(monitors->partial_groups, &key);
}

// Only a choice in the pattern can give a partial match more variables than a complete one.
static bool may_have_wider(const Monitors *monitors, const Partial *match) {
    const GArray *sets = monitors->plans[match->position].partial_slots;
    bool wider = false;
    FOR_INDEX (i, sets->len)
        wider |= AT(sets, Slots, i) != match->bindings.bound &&
                 (AT(sets, Slots, i) & match->bindings.bound) == match->bindings.bound;
    return wider;
}

void partials_use_up(Monitors *monitors, const Partial *match) {
    if (monitors->plans[match->position].partial_slots->len == 0)
        return;
    drop_group(monitors, match);
    if (!may_have_wider(monitors, match))
        return;
    g_autoptr(GArray) wider = ARRAY_OF(Partial);
    for (const GList *link = monitors->partials.head; link; link = link->next) {
        const Partial *partial = link->data;
        if (partial->position == match->position && includes(&partial->bindings, &match->bindings))
            g_array_append_vals(wider, partial, 1);
    }
    FOR_INDEX (i, wider->len)
        drop_group(monitors, &AT(wider, Partial, i));
}
