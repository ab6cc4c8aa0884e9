// The monitors with values for their variables, and how instances are broken and ended.
#include "run/monitor/monitors.h"

// The queues that the instances are in have gone by now.
static void release(void *data) {
    Monitors *monitors = data;
    while (monitors->instances.head)
        instance_free(monitors, monitors->instances.head->data);
    g_sequence_free(monitors->alarms);
    g_hash_table_unref(monitors->partial_groups);
}

const char *monitor_verdict_name(MonitorVerdict verdict) {
    static const char *const names[] = {"satisfied", "violated", "broken", "pending", "uncertain"};
    return names[verdict];
}

Monitors *monitors_new(Pool *pool, Stepper *stepper, JudgementListener *listen, void *context) {
    const Description *description = stepper->description;
    Monitors *monitors = POOL_NEW(pool, Monitors);
    *monitors = (Monitors){.pool = pool,
                           .stepper = stepper,
                           .signature = description->signature,
                           .listen = listen,
                           .context = context,
                           .rules = description->monitors,
                           .time = BEFORE_ALL_TIME,
                           .chain_time = BEFORE_ALL_TIME,
                           .concluded = pool_array(pool, sizeof(Member)),
                           .awaiting_event = event_index_new(pool, description->signature),
                           .alarms = g_sequence_new(NULL),

                           .looked = BEFORE_ALL_TIME,
                           .partial_groups = g_hash_table_new_full(
                               g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                               (GDestroyNotify)g_ptr_array_unref),
                           .bound_sets = POOL_MANY(pool, GArray *, description->monitors->len),
                           .awaiting_after = event_index_new(pool, description->signature),
                           .repairs = pool_array(pool, sizeof(WantedRepair)),
                           .advanced = pool_array(pool, sizeof(Partial)),
                           .starting = pool_list(pool),
                           .moved = pool_list(pool),
                           .due = pool_list(pool),
                           .known = pool_list(pool),
                           .bound_monitors = pool_table(pool, g_bytes_hash, g_bytes_equal),
                           .triggered = pool_table(pool, g_bytes_hash, g_bytes_equal),
                           .chain = 1};
    monitors_await_starts(monitors);
    return pool_adopt(pool, monitors, release);
}

GBytes *bindings_key(uint32_t position, const Bindings *bindings) {
    Value words[SLOT_COUNT + 2] = {position, (Value)bindings->bound};
    size_t count = 2;
    for (Slots rest = bindings->bound; rest; rest &= rest - 1)
        words[count++] = bindings->of[__builtin_ctzll(rest)];
    return g_bytes_new(words, count * sizeof(Value));
}

static void store(Monitors *monitors, GHashTable *table, GBytes *key, void *item) {
    g_hash_table_insert(
        table, pool_adopt(monitors->pool, g_bytes_ref(key), (GDestroyNotify)g_bytes_unref), item);
}

Bindings bindings_of(const BoundMonitor *bound) {
    Bindings bindings;
    bindings.bound = ((Slots)1 << bound->monitor->instance_variables) - 1;
    FOR_INDEX (slot, bound->monitor->instance_variables)
        bindings.of[slot] = bound->values[slot];
    return bindings;
}

bool monitors_have_failed(Monitors *monitors) {
    bool has_failed = monitors->has_failed;
    monitors->has_failed = false;
    return has_failed;
}

Truth rule_truth(const Monitors *monitors, const BoundMonitor *bound) {
    return monitors->stepper->truth(monitors->stepper, bound->rule);
}

BoundMonitor *monitors_bind(Monitors *monitors, uint32_t position, const Bindings *bindings) {
    Stepper *stepper = monitors->stepper;
    g_autoptr(GBytes) key = bindings_key(position, bindings);
    BoundMonitor *bound = g_hash_table_lookup(monitors->bound_monitors, key);
    if (bound)
        return bound;
    const Monitor *monitor = monitors->rules->pdata[position];
    bool has_context = monitor->context->kind != EXPR_AND || monitor->context->count > 0;
    Test *context =
        has_context ? stepper->test_new(stepper, monitor->context, bindings, true) : NULL;
    const Expr *wanted = monitor->mode == MONITOR_NEVER
                             ? expr_not(monitors->pool, monitor->formula, monitor->formula->span)
                             : monitor->formula;

    Test *rule =
        has_context && !context ? NULL : stepper->test_new(stepper, wanted, bindings, true);
    monitors->has_failed |= !rule;
    if (!rule)
        return NULL;
    bound = pool_alloc(monitors->pool, 1,
                       sizeof(BoundMonitor) + monitor->instance_variables * sizeof(Value));
    *bound =
        (BoundMonitor){.monitor = monitor, .position = position, .context = context, .rule = rule};
    FOR_INDEX (slot, monitor->instance_variables)
        bound->values[slot] = bindings->of[slot];
    store(monitors, monitors->bound_monitors, key, bound);
    list_add(monitors->known, bound);
    return bound;
}

typedef struct {
    Monitors *monitors;
    uint32_t position;
    GPtrArray *bound_monitors;
} Gathering;

static bool gather_binding(const Bindings *bindings, void *data) {
    Gathering *gathering = data;
    const BoundMonitor *bound = monitors_bind(gathering->monitors, gathering->position, bindings);
    if (bound)
        list_add(gathering->bound_monitors, bound);
    return bound != NULL;
}

const GPtrArray *monitors_bind_all(Monitors *monitors, uint32_t position,
                                   const Bindings *bindings) {
    g_autoptr(GBytes) key = bindings_key(position, bindings);
    Gathering gathering = {monitors, position, g_hash_table_lookup(monitors->triggered, key)};
    if (gathering.bound_monitors)
        return gathering.bound_monitors;
    gathering.bound_monitors = pool_list(monitors->pool);
    store(monitors, monitors->triggered, key, gathering.bound_monitors);
    const Monitor *monitor = monitors->rules->pdata[position];
    g_autoptr(Pool) scratch = pool_new();
    GPtrArray *unbound = pool_list(scratch);
    FOR_EACH (const Variable, variable, monitor->variables) {
        if (variable->slot < monitor->instance_variables && !(bindings->bound & slot_of(variable)))
            list_add(unbound, variable);
    }
    monitors->has_failed |= !monitors->stepper->visit_candidates(
        monitors->stepper, monitor->context, unbound, bindings, gather_binding, &gathering);
    return gathering.bound_monitors;
}

void monitors_conclude(Monitors *monitors, Instance *instance, MonitorVerdict verdict) {
    members_add(monitors->concluded, instance, verdict);
    instance->ended = true;
}

static void announce(Monitors *monitors, const Instance *instance, MonitorVerdict verdict) {
    BoundMonitor *bound = instance->bound;
    monitors->listen(&(Judgement){bound->monitor, bound->values, verdict, monitors->time},
                     monitors->context);
    WantedRepair repair = {bound,
                           verdict == MONITOR_VIOLATED ? bound->monitor->on_violation
                                                       : bound->monitor->on_broken,
                           instance->by_repair};
    if ((verdict == MONITOR_VIOLATED || verdict == MONITOR_BROKEN) && repair.options->len > 0)
        g_array_append_val(monitors->repairs, repair);
}

void monitors_begin_chain(Monitors *monitors) {
    monitors->chain++;
    monitors->chain_allowance = 0;
}

// What the narrative made due earns an allowance, and so does each bound monitor once, so that a
// repair may recur periodically. Repairs that feed on repairs use it up, at once or by multiplying.
static bool is_allowed(Monitors *monitors, WantedRepair repair) {
    if (!repair.follows_repair || repair.bound->chain != monitors->chain)
        monitors->chain_allowance += monitors->signature->reader.limits->of[LIMIT_REPAIRS];
    repair.bound->chain = monitors->chain;
    return monitors->chain_allowance-- > 0;
}

bool monitors_take_repair(Monitors *monitors, Repair *repair) {
    if (monitors->repairs_taken == monitors->repairs->len) {
        monitors->repairs_taken = monitors->repairs->len = 0;
        return false;
    }
    WantedRepair wanted = AT(monitors->repairs, WantedRepair, monitors->repairs_taken++);
    *repair = (Repair){wanted.bound->monitor, bindings_of(wanted.bound), wanted.options,
                       !is_allowed(monitors, wanted)};
    return true;
}

void monitors_announce(Monitors *monitors) {
    members_sort(monitors->concluded);
    FOR_INDEX (i, monitors->concluded->len) {
        Member member = AT(monitors->concluded, Member, i);
        announce(monitors, member.instance, member.verdict);
    }
    monitors->concluded->len = 0;
}

bool monitors_confirm(Monitors *monitors, Instance *instance) {
    Truth truth = instance->unconfirmed && instance->bound->context
                      ? monitors->stepper->truth(monitors->stepper, instance->bound->context)
                      : TRUTH_TRUE;
    instance->unconfirmed = false;
    instance->ended |= truth == TRUTH_FALSE;
    instance->doubtful |= truth == TRUTH_OPEN;
    return !instance->ended;
}

static void show_event(void *owner, const GArray *occurrences, void *context) {
    Instance *instance = owner;
    Monitors *monitors = context;
    const Signature *signature = monitors->signature;
    const Monitor *monitor = instance->bound->monitor;
    if (monitors->time < instance->start)
        return;
    list_add(monitors->moved, instance);
    Bindings bindings = bindings_of(instance->bound);
    if (!instance->armed)
        instance->armed = pattern_advance(signature, monitor->expected, &instance->expected_awaits,
                                          &bindings, occurrences, &instance->doubtful);
    if (!monitor->broken_by)
        return;
    bool may_be_broken = pattern_advance(signature, monitor->broken_by, &instance->broken_may_await,
                                         &bindings, occurrences, &(bool){false});
    if (pattern_advance(signature, monitor->broken_by, &instance->broken_awaits, &bindings,
                        occurrences, NULL) &&
        monitors_confirm(monitors, instance))
        monitors_conclude(monitors, instance, MONITOR_BROKEN);
    instance->doubtful |= may_be_broken;
}

void monitors_see(Monitors *monitors, int64_t time, bool is_repair) {
    const GArray *occurrences = monitors->stepper->occurrences;
    monitors->time = time;
    monitors->is_repair = is_repair;
    if (monitors->rules->len == 0)
        return;
    monitors_merge_instances(monitors);
    g_ptr_array_set_size(monitors->moved, 0);
    event_index_visit(monitors->awaiting_event, occurrences, show_event, monitors);
    monitors_announce(monitors);
    FOR_EACH (Instance, instance, monitors->moved)
        instance_settle(monitors, instance);
    monitors_trigger(monitors, occurrences);
    if (!is_repair)
        monitors_begin_chain(monitors);
}
