// The monitors with values for their variables. A stream may bring ever new values, so those that
// nothing needs are freed, by mark and sweep.
#include "run/monitor/state.h"

enum { WORTH_COLLECTING = 1024 };

BoundMonitor *monitors_find_bound(const Monitors *monitors, const Plan *plan,
                                  const Bindings *bindings, Slots slots) {
    return g_hash_table_lookup(monitors->bound_monitors,
                               &(BindingKey){plan->position, slots, bindings->of});
}

BoundMonitor *monitors_bind(Monitors *monitors, Plan *plan, const Bindings *bindings, Slots slots) {
    g_assert((bindings->bound & slots) == slots);
    BoundMonitor *bound = monitors_find_bound(monitors, plan, bindings, slots);
    if (bound)
        return bound;
    bound = g_malloc(sizeof(BoundMonitor) + plan->variables->len * sizeof(Value));
    *bound = (BoundMonitor){.plan = plan};
    bound->key = binding_key_keep((BindingKey){plan->position, slots, bindings->of}, bound->values);
    g_hash_table_add(monitors->bound_monitors, bound);
    return bound;
}

typedef struct {
    Monitors *monitors;
    Plan *plan;
} Gathering;

static void gather(const Bindings *bindings, G_GNUC_UNUSED Truth truth, void *context) {
    const Gathering *gathering = context;
    list_add(gathering->monitors->found,
             monitors_bind(gathering->monitors, gathering->plan, bindings, gathering->plan->slots));
}

const GPtrArray *monitors_bind_all(Monitors *monitors, Plan *plan, const Bindings *match) {
    Stepper *stepper = monitors->stepper;
    monitors->found->len = 0;
    if (match->bound == plan->slots) {
        list_add(monitors->found, monitors_bind(monitors, plan, match, plan->slots));
        return monitors->found;
    }
    unsigned errors = monitors->signature->reader.diagnostics->errors;
    Finder *finder = plan_starter(plan, stepper, match->bound);
    if (finder)
        stepper->find(stepper, finder, match, gather, &(Gathering){monitors, plan});
    monitors->has_failed |= !finder || monitors->signature->reader.diagnostics->errors > errors;
    return monitors->found;
}

bool bound_prepare(Monitors *monitors, BoundMonitor *bound) {
    Stepper *stepper = monitors->stepper;
    const Plan *plan = bound->plan;
    if (bound->key.slots != plan->slots)
        return true;
    Bindings bindings = binding_key_spread(&bound->key);
    if (plan->context && !bound->context)
        bound->context = stepper->test_new(stepper, plan->context, &bindings, true);
    bool is_ready = !plan->context || bound->context;
    if (is_ready && plan->wanted && !bound->rule)
        bound->rule = stepper->test_new(stepper, plan->wanted, &bindings, true);
    is_ready &= !plan->wanted || bound->rule;
    monitors->has_failed |= !is_ready;
    return is_ready;
}

int bound_compare(const Monitors *monitors, const BoundMonitor *first, const BoundMonitor *second) {
    return binding_key_compare(monitors->signature->reader.values, first->plan->variables,
                               &first->key, &second->key);
}

Truth rule_truth(const Monitors *monitors, const BoundMonitor *bound) {
    return monitors->stepper->truth(monitors->stepper, bound->rule);
}

// For each monitor, and each set of variables that its partial matches have: their earliest event.
static GPtrArray *oldest_partials(Pool *pool, const Monitors *monitors) {
    GPtrArray *oldest = pool_list(pool);
    FOR_INDEX (position, monitors->rules->len) {
        uint32_t count = monitors->plans[position].partial_slots->len;
        int64_t *since = POOL_MANY(pool, int64_t, count);
        FOR_INDEX (i, count)
            since[i] = INT64_MAX;
        list_add(oldest, since);
    }
    for (const GList *link = monitors->partials.head; link; link = link->next) {
        const Partial *partial = link->data;
        const GArray *sets = monitors->plans[partial->position].partial_slots;
        int64_t *since = oldest->pdata[partial->position];
        FOR_INDEX (i, sets->len)
            since[i] = AT(sets, Slots, i) == partial->bindings.bound ? MIN(since[i], partial->since)
                                                                     : since[i];
    }
    return oldest;
}

// A completed match matters only to the partial ones that agree with it and began before its end.
static bool bears_on_partial(const Monitors *monitors, const BoundMonitor *bound,
                             const GPtrArray *oldest) {
    const GArray *sets = bound->plan->partial_slots;
    const int64_t *since = oldest->pdata[bound->key.position];
    FOR_INDEX (i, sets->len) {
        BindingKey key = {bound->key.position, AT(sets, Slots, i), bound->values};
        if (since[i] > bound->may_have_matched)
            continue;
        if (key.slots & ~bound->key.slots)
            return true;
        const GPtrArray *group = g_hash_table_lookup(monitors->partial_groups, &key);
        for (uint32_t j = 0; group && j < group->len; j++) {
            if (((const Partial *)group->pdata[j])->since <= bound->may_have_matched)
                return true;
        }
    }
    return false;
}

static int compare_listed(gconstpointer left, gconstpointer right, gpointer monitors) {
    return bound_compare(monitors, *(const BoundMonitor *const *)left,
                         *(const BoundMonitor *const *)right);
}

// With `oldest`, the completions; else the spent.
static GPtrArray *select_bound(const Monitors *monitors, const GPtrArray *oldest) {
    GPtrArray *selected = g_ptr_array_new();
    FOR_KEY (const BoundMonitor, bound, monitors->bound_monitors) {
        if (oldest ? bears_on_partial(monitors, bound, oldest) : bound->is_spent)
            list_add(selected, bound);
    }
    g_ptr_array_sort_with_data(selected, compare_listed, (gpointer)monitors);
    return selected;
}

GPtrArray *monitors_completions(const Monitors *monitors) {
    g_autoptr(Pool) scratch = pool_new();
    return select_bound(monitors, oldest_partials(scratch, monitors));
}

GPtrArray *monitors_spent(const Monitors *monitors) {
    return select_bound(monitors, NULL);
}

static void bound_free(const Monitors *monitors, BoundMonitor *bound) {
    if (bound->context)
        monitors->stepper->test_free(monitors->stepper, bound->context);
    if (bound->rule)
        monitors->stepper->test_free(monitors->stepper, bound->rule);
    g_free(bound);
}

// Out of line, as it would slow the test that each event makes.
G_GNUC_NO_INLINE static void collect(Monitors *monitors) {
    g_assert(monitors->repairs->len == 0 && monitors->concluded->len == 0);
    for (const GList *link = monitors->instances.head; link; link = link->next) {
        const Instance *instance = link->data;
        instance->bound->is_marked = true;
        if (instance->subject)
            instance->subject->is_marked = true;
    }
    g_autoptr(Pool) scratch = pool_new();
    const GPtrArray *oldest = oldest_partials(scratch, monitors);
    FOR_KEY (BoundMonitor, bound, monitors->bound_monitors) {
        if (bound->is_marked || bound->is_spent || bears_on_partial(monitors, bound, oldest)) {
            bound->is_marked = false;
            continue;
        }
        g_hash_table_iter_remove(&bound_at);
        bound_free(monitors, bound);
    }
    monitors->needed_bound_monitors = g_hash_table_size(monitors->bound_monitors);
}

void monitors_collect_bound(Monitors *monitors) {
    if (g_hash_table_size(monitors->bound_monitors) >=
        2 * monitors->needed_bound_monitors + WORTH_COLLECTING)
        collect(monitors);
}

void monitors_free_bound(Monitors *monitors) {
    FOR_KEY (BoundMonitor, bound, monitors->bound_monitors)
        bound_free(monitors, bound);
    g_hash_table_unref(monitors->bound_monitors);
}
