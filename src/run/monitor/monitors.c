// Makes the monitors, and shows them each transition.
#include "run/monitor/agenda.h"
#include "run/monitor/event_rules.h"
#include "run/monitor/late_starts.h"

// The queues that the instances are in may have gone by now.
static void release(void *data) {
    Monitors *monitors = data;
    for (GList *link; (link = g_queue_pop_head_link(&monitors->instances));)
        instance_free(link->data);
    g_hash_table_unref(monitors->partial_groups);
    monitors_free_bound(monitors);
    if (monitors->truth)
        monitors->stepper->test_free(monitors->stepper, monitors->truth);
    pool_free(monitors->reasons);
}

Monitors *monitors_new(Pool *pool, Stepper *stepper, JudgementListener *listen, void *context) {
    const Description *description = stepper->description;
    Monitors *monitors = POOL_NEW(pool, Monitors);
    *monitors = (Monitors){
        .pool = pool,
        .stepper = stepper,
        .signature = description->signature,
        .listen = listen,
        .context = context,
        .rules = description->monitors,
        .plans = POOL_MANY(pool, Plan, description->monitors->len),
        .time = BEFORE_ALL_TIME,
        .started = description->monitors->len,
        .concluded = pool_array(pool, sizeof(Member)),
        .awaiting_event = event_index_new(pool, description->signature),
        .alarms = pool_list(pool),
        .looked = BEFORE_ALL_TIME,
        .partial_groups = g_hash_table_new_full(binding_key_hash, binding_key_equal, g_free,
                                                (GDestroyNotify)g_ptr_array_unref),
        .awaiting_after = event_index_new(pool, description->signature),
        .bound_monitors = g_hash_table_new(binding_key_hash, binding_key_equal),
        .findings = pool_array(pool, sizeof(Finding)),
        .repairs = pool_array(pool, sizeof(WantedRepair)),
        .chain_time = BEFORE_ALL_TIME,
        .chain = 1,
        .advanced = pool_array(pool, sizeof(Partial)),
        .found = pool_list(pool),
        .starting = pool_list(pool),
        .moved = pool_list(pool),
        .due = pool_list(pool),
        .truth = stepper->test_new(stepper, expr_truth(pool, true, NO_SPAN), &(Bindings){0}, true)};
    bool is_served = monitors->truth != NULL;
    FOR_INDEX (position, monitors->rules->len) {
        is_served &= plan_make(&monitors->plans[position], pool, stepper, position);
        monitors->have_instances |= monitor_has_instances(monitors->plans[position].monitor);
        monitors->have_state_rules |= !monitor_reads_events(monitors->plans[position].monitor);
    }
    pool_adopt(pool, monitors, release);
    monitors_await_starts(monitors);
    return is_served ? monitors : NULL;
}

bool monitors_have_failed(Monitors *monitors) {
    bool has_failed = monitors->has_failed;
    monitors->has_failed = false;
    return has_failed;
}

void monitors_preview(Monitors *monitors, const GArray *named, int64_t time, int64_t line,
                      bool is_repair) {
    monitors->time = time;
    monitors->is_repair = is_repair;
    monitors->line = line;
    monitors->last_line = line ? line : monitors->last_line;

    monitors->events++;
    if (is_repair) {
        Instance *repaired =
            AT(monitors->repairs, WantedRepair, monitors->repairs_taken - 1).repeating;
        if (repaired)
            repaired->is_failing = false;
    } else {
        monitors_collect_bound(monitors);
    }
    if (monitors->have_instances)
        monitors_merge_instances(monitors);
    event_rules_find(monitors, named);
}

static void note_moved(Monitors *monitors, Instance *instance) {
    if (!instance->has_moved)
        list_add(monitors->moved, instance);
    instance->has_moved = true;
}

static void show_event(void *owner, const GArray *occurrences, void *context) {
    Instance *instance = owner;
    Monitors *monitors = context;
    if (monitors->time < instance->start || instance->ended)
        return;
    if (instance_is_deferred(instance)) {
        deferred_record(instance, occurrences);
        deferred_break(monitors, instance, monitors->moved);
        return;
    }
    note_moved(monitors, instance);
    if (instance_advance(monitors, instance, occurrences) && instance_confirm(monitors, instance))
        monitors_conclude(monitors, instance, MONITOR_BROKEN);
}

static void show_transition(Monitors *monitors) {
    const GArray *occurrences = monitors->stepper->occurrences;
    FOR_INDEX (i, monitors->findings->len) {
        const Finding *finding = &AT(monitors->findings, Finding, i);
        if (finding->instance)
            note_moved(monitors, finding->instance);
        event_rules_judge(monitors, finding);
    }
    monitors->findings->len = 0;
    event_index_visit(monitors->awaiting_event, occurrences, show_event, monitors);
    monitors_announce(monitors);
    FOR_EACH (Instance, instance, monitors->moved) {
        instance->has_moved = false;
        instance_settle(monitors, instance);
    }
    monitors->moved->len = 0;
    monitors_trigger(monitors, occurrences);
    // Many rows may share a stamp, and a verdict names the one that made its rule fail.
    if (monitors->line > 0 && monitors->have_state_rules) {
        monitors_start_failing(monitors);
        agenda_resume(monitors);
    }
}

void monitors_see(Monitors *monitors) {
    if (monitors->have_instances || monitors->findings->len > 0)
        show_transition(monitors);
    if (!monitors->is_repair)
        monitors_begin_chain(monitors);
    monitors->is_repair = false;
}

static void visit_history(const History *history, ValueVisitor *visit, void *context) {
    FOR_EACH (const GArray, transition, history->transitions) {
        FOR_INDEX (i, transition->len) {
            Fact fact = AT(transition, Fact, i);
            visit(fact.value, context);
            FOR_INDEX (j, fact.constant.family->arity)
                visit(fact.constant.arguments[j], context);
        }
    }
}

void monitors_visit_values(const Monitors *monitors, ValueVisitor *visit, void *context) {
    GHashTable *const tables[] = {monitors->bound_monitors, monitors->partial_groups};
    FOR_INDEX (i, G_N_ELEMENTS(tables)) {
        FOR_KEY (const BindingKey, key, tables[i])
            binding_key_visit(key, visit, context);
    }
    for (const GList *link = monitors->instances.head; link; link = link->next) {
        const Instance *instance = link->data;
        if (instance->history)
            visit_history(instance->history, visit, context);
    }
}
