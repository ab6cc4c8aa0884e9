// The monitors' part of a saved run.
#include "run/monitor/agenda.h"
#include "run/monitor/late_starts.h"
#include "run/monitor/partials.h"

// A quantifier's variable is not among the monitor's own.
static void add_quantified(const Expr *expr, GPtrArray *variables) {
    if (expr->kind == EXPR_EXISTS || expr->kind == EXPR_COUNT)
        list_add(variables, expr->variable);
    FOR_INDEX (i, expr->count)
        add_quantified(expr->arguments[i], variables);
}

static char *monitor_digest(const Signature *signature, const Monitor *monitor) {
    g_autoptr(GPtrArray) variables = g_ptr_array_copy(monitor->variables, NULL, NULL);
    add_quantified(monitor->context, variables);
    add_quantified(monitor->formula, variables);
    return statement_digest(signature, monitor->term, variables);
}

static json_t *taken_string(char *text) {
    json_t *string = json_string(text);
    g_free(text);
    return string;
}

// An object that names a monitor and values, and has the `fields`, which it takes over.
static json_t *saved_item(const Monitors *monitors, const BindingKey *key, json_t *fields) {
    json_t *item = json_pack(
        "{siso}", "monitor", (int)key->position, "bindings",
        saved_bindings(monitors->signature, monitors->plans[key->position].variables, key));
    json_object_update_new(item, fields);
    return item;
}

static json_t *saved_time(int64_t time) {
    return time == FOR_EVER || time == BEFORE_ALL_TIME ? json_null() : json_integer(time);
}

static json_t *saved_history(const Signature *signature, const History *history) {
    json_t *transitions = json_array();
    g_autoptr(GString) name = g_string_new(NULL);
    FOR_EACH (const GArray, transition, history->transitions) {
        json_t *actions = json_array();
        FOR_INDEX (i, transition->len) {
            Fact fact = AT(transition, Fact, i);
            ground_print(signature, fact.constant, g_string_truncate(name, 0));
            json_array_append_new(actions, json_pack("{sssosb}", "action", name->str, "value",
                                                     saved_value(signature, fact.value), "certain",
                                                     fact.certain));
        }
        json_array_append_new(transitions, actions);
    }
    return transitions;
}

static json_t *saved_instance(const Monitors *monitors, const Member *member) {
    const Instance *instance = member->instance;
    json_t *fields = json_pack(
        "{sIsIsIsIsIsbsbsbsbsbsb sIsIsIsososbsbso*}", "start", (json_int_t)instance->start,
        "next_look", (json_int_t)agenda_next_look(monitors, instance), "expected_awaits",
        (json_int_t)instance->expected_awaits, "broken_awaits", (json_int_t)instance->broken_awaits,
        "broken_may_await", (json_int_t)instance->broken_may_await, "unconfirmed",
        instance->unconfirmed, "armed", instance->armed, "overdue", instance->overdue, "doubtful",
        instance->doubtful, "wavered", instance->was_open, "by_repair", instance->by_repair,
        "serial", (json_int_t)member->serial, "line", (json_int_t)instance->line, "opens",
        (json_int_t)instance->opens, "deadline", saved_time(instance->deadline), "failed_at",
        saved_time(instance->failed_at), "violated", instance->was_violated, "failing",
        instance->is_failing, "history",
        instance->history ? saved_history(monitors->signature, instance->history) : NULL);
    return saved_item(monitors, &instance->bound->key, fields);
}

static json_t *saved_instances(const Monitors *monitors) {
    json_t *instances = json_array();
    g_autoptr(GArray) live = ARRAY_OF(Member);
    for (const GList *link = monitors->instances.head; link; link = link->next)
        members_add(live, (Member){.instance = link->data});
    members_sort(monitors, live);
    FOR_INDEX (i, live->len)
        json_array_append_new(instances, saved_instance(monitors, &AT(live, Member, i)));
    return instances;
}

static json_t *saved_partials(const Monitors *monitors) {
    json_t *partials = json_array();
    for (const GList *link = monitors->partials.head; link; link = link->next) {
        const Partial *partial = link->data;
        json_array_append_new(
            partials,
            saved_item(
                monitors,
                &(BindingKey){partial->position, partial->bindings.bound, partial->bindings.of},
                json_pack("{sisIsb}", "step", (int)partial->step, "since",
                          (json_int_t)partial->since, "doubtful", partial->doubtful)));
    }
    return partials;
}

void monitors_save(const Monitors *monitors, json_t *saved) {
    json_t *rules = json_array();
    FOR_EACH (const Monitor, monitor, monitors->rules)
        json_array_append_new(
            rules, json_pack("{sssoso}", "label", monitor->label, "digest",
                             taken_string(span_digest(monitor->span)), "expanded",
                             taken_string(monitor_digest(monitors->signature, monitor))));
    json_t *completions = json_array();
    g_autoptr(GPtrArray) completed = monitors_completions(monitors);
    FOR_EACH (const BoundMonitor, bound, completed)
        json_array_append_new(
            completions,
            saved_item(monitors, &bound->key,
                       json_pack("{sIsI}", "matched", (json_int_t)bound->matched,
                                 "may_have_matched", (json_int_t)bound->may_have_matched)));
    json_t *spent = json_array();
    g_autoptr(GPtrArray) ended = monitors_spent(monitors);
    FOR_EACH (const BoundMonitor, bound, ended)
        json_array_append_new(spent, saved_item(monitors, &bound->key, json_object()));
    json_object_set_new(saved, "monitors", rules);
    json_object_set_new(saved, "instances", saved_instances(monitors));
    json_object_set_new(saved, "matches", saved_partials(monitors));
    json_object_set_new(saved, "completions", completions);
    json_object_set_new(saved, "spent", spent);
    json_object_set_new(saved, "events", json_integer(monitors->events));
}

// Returns the plan of the monitor that an item belongs to, or NULL.
static Plan *read_owner(const Monitors *monitors, json_t *saved, Bindings *bindings) {
    json_int_t number = -1;
    json_t *values = NULL;
    if (json_unpack(saved, "{sIso}", "monitor", &number, "bindings", &values) != 0 || number < 0 ||
        number >= monitors->rules->len)
        return NULL;
    Plan *plan = &monitors->plans[number];
    return saved_bindings_read(monitors->signature, plan->variables, values, bindings) ? plan
                                                                                       : NULL;
}

static bool fits_pattern(const EventPattern *pattern, json_int_t steps) {
    return steps >= 0 && steps >> (pattern ? pattern->steps->len : 0) == 0;
}

static bool read_history(const Signature *signature, Instance *instance, const json_t *saved) {
    g_autoptr(GArray) facts = ARRAY_OF(Fact);
    FOR_INDEX (i, json_array_size(saved)) {
        const json_t *actions = json_array_get(saved, i);
        facts->len = 0;
        FOR_INDEX (j, json_array_size(actions)) {
            const char *name = "", *value = "";
            int certain = 0;
            if (json_unpack(json_array_get(actions, j), "{sssssb}", "action", &name, "value",
                            &value, "certain", &certain) != 0)
                return false;
            Fact fact = {ground_named(signature, saved_value_read(signature, name)),
                         saved_value_read(signature, value), certain};
            if (!fact.constant.family ||
                !sort_has(ground_domain(signature, fact.constant), fact.value))
                return false;
            g_array_append_val(facts, fact);
        }
        deferred_record(instance, facts);
    }
    return true;
}

// `absent` is what null stands for.
static bool read_time(const json_t *saved, int64_t absent, int64_t *time) {
    *time = json_is_integer(saved) ? json_integer_value(saved) : absent;
    return json_is_null(saved) || (json_is_integer(saved) && is_time(*time));
}

// The fields that version 1 lacks follow from the monitor, which then had none of the later
// clauses.
static bool read_later_fields(Monitors *monitors, Instance *instance, json_t *saved) {
    const Monitor *monitor = monitor_of(instance);
    if (!json_object_get(saved, "serial")) {
        instance->serial = monitors->started;
        instance->opens = instance->start + monitor->from;
        instance->deadline = monitor->to == FOR_EVER ? FOR_EVER : instance->start + monitor->to;
        return !monitor->ends[0] && monitor->period == 0;
    }
    json_int_t serial = 0, line = 0, opens = 0;
    json_t *deadline = NULL, *failed_at = NULL;
    int violated = 0, failing = 0;
    if (json_unpack(saved, "{sIsIsIsososbsb}", "serial", &serial, "line", &line, "opens", &opens,
                    "deadline", &deadline, "failed_at", &failed_at, "violated", &violated,
                    "failing", &failing) != 0)
        return false;
    instance->serial = (uint64_t)serial;
    instance->line = line;
    instance->opens = opens;
    instance->was_violated = violated;
    instance->is_failing = failing;
    return serial >= 0 && line >= 0 && is_time(opens) &&
           read_time(deadline, FOR_EVER, &instance->deadline) &&
           (monitor->period == 0 ||
            (instance->deadline != FOR_EVER &&
             (instance->overdue || instance->deadline > monitors->looked))) &&
           read_time(failed_at, BEFORE_ALL_TIME, &instance->failed_at) &&
           read_history(monitors->signature, instance, json_object_get(saved, "history"));
}

static bool read_instance(Monitors *monitors, json_t *saved) {
    Bindings bindings;
    Plan *plan = read_owner(monitors, saved, &bindings);
    const Monitor *monitor = plan ? plan->monitor : NULL;
    json_int_t start = 0, next_look = 0, expected = 0, broken = 0, maybe_broken = 0;
    int unconfirmed = 0, armed = 0, overdue = 0, doubtful = 0, was_open = 0, by_repair = 0;
    if (!monitor || !monitor_has_instances(monitor) ||
        json_unpack(saved, "{sIsIsIsIsIsbsbsbsbsbsb}", "start", &start, "next_look", &next_look,
                    "expected_awaits", &expected, "broken_awaits", &broken, "broken_may_await",
                    &maybe_broken, "unconfirmed", &unconfirmed, "armed", &armed, "overdue",
                    &overdue, "doubtful", &doubtful, "wavered", &was_open, "by_repair",
                    &by_repair) != 0 ||
        !is_time(start) || !is_time(next_look) || next_look < start ||
        !fits_pattern(monitor->expected, expected) ||
        !fits_pattern(monitor->broken_by, broken | maybe_broken) ||
        (!armed && !monitor->expected) ||
        (bindings.bound != plan->slots &&
         !(plan->is_deferred && bindings.bound == plan->matched && unconfirmed)))
        return false;
    Instance *instance = instance_new(
        monitors, monitors_bind(monitors, plan, &bindings, bindings.bound), start, doubtful);
    if (!instance)
        return false;
    instance->next_look = next_look;
    instance->expected_awaits = (StepSet)expected;
    instance->broken_awaits = (StepSet)broken;
    instance->broken_may_await = (StepSet)maybe_broken;
    instance->unconfirmed = unconfirmed;
    instance->armed = armed;
    instance->overdue = overdue;
    instance->was_open = was_open;
    instance->by_repair = by_repair;
    if (!read_later_fields(monitors, instance, saved)) {
        instance_free(instance);
        return false;
    }
    monitors->started = MAX(monitors->started, instance->serial + 1);
    instance_enrol(monitors, instance, instance->serial);
    return true;
}

static bool is_event(Monitors *monitors, json_int_t number) {
    return number >= 0 && number <= monitors->events;
}

static bool read_partial(Monitors *monitors, json_t *saved) {
    Partial partial = {0};
    const Plan *plan = read_owner(monitors, saved, &partial.bindings);
    json_int_t step = 0, since = 0;
    int doubtful = 0;
    if (!plan || !plan->monitor->after ||
        json_unpack(saved, "{sIsIsb}", "step", &step, "since", &since, "doubtful", &doubtful) !=
            0 ||
        step < 0 || step >= plan->monitor->after->steps->len || !is_event(monitors, since) ||
        !plan_can_reach(plan, (uint32_t)step, partial.bindings.bound))
        return false;
    partial.position = plan->position;
    partial.step = (uint32_t)step;
    partial.since = since;
    partial.doubtful = doubtful;
    partials_add(monitors, &partial);
    return true;
}

// Version 1 has a completion for each instance of a match.
static bool read_completion(Monitors *monitors, json_t *saved) {
    Bindings bindings;
    Plan *plan = read_owner(monitors, saved, &bindings);
    Slots slots = !plan ? 0 : plan->is_uniform ? plan->matched : plan->slots;
    json_int_t surely = 0, possibly = 0;
    if (!plan || (slots & ~bindings.bound) ||
        json_unpack(saved, "{sIsI}", "matched", &surely, "may_have_matched", &possibly) != 0 ||
        !is_event(monitors, surely) || !is_event(monitors, possibly))
        return false;
    BoundMonitor *bound = monitors_bind(monitors, plan, &bindings, slots);
    bound->matched = surely;
    bound->may_have_matched = possibly;
    return true;
}

static bool read_spent(Monitors *monitors, json_t *saved) {
    Bindings bindings;
    Plan *plan = read_owner(monitors, saved, &bindings);
    if (!plan || !plan->failures || bindings.bound != plan->slots)
        return false;
    BoundMonitor *bound = monitors_bind(monitors, plan, &bindings, plan->slots);
    bound->is_spent = bound->is_watched = true;
    return true;
}

// NULL if it is the same.
static const char *compare_monitor(const Monitors *monitors, Pool *pool, const Monitor *monitor,
                                   const json_t *saved) {
    g_autofree char *as_typed = span_digest(monitor->span);
    if (g_strcmp0(json_string_value(json_object_get(saved, "digest")), as_typed) != 0)
        return pool_printf(
            pool,
            "it does not fit this run: the monitor '%s' is not the one that was saved in its place",
            monitor->label);
    // Files written by version 0.1.0 lack this key.
    const json_t *expanded = json_object_get(saved, "expanded");
    g_autofree char *digest = monitor_digest(monitors->signature, monitor);
    if (!expanded || g_strcmp0(json_string_value(expanded), digest) == 0)
        return NULL;
    return pool_printf(
        pool,
        "it does not fit this run: the monitor '%s' has changed since it was saved; "
        "expected the same macros, -D options, quoted names and sorts of its variables",
        monitor->label);
}

const char *monitors_restore(Monitors *monitors, Pool *pool, json_t *saved, Outset outset,
                             int64_t time, int64_t looked) {
    static const struct {
        const char *key;
        bool (*read)(Monitors *monitors, json_t *saved);
        const char *fault;
    } lists[] = {{"instances", read_instance,
                  "a monitor's instance is wrong, or has values that this spec lacks"},
                 {"matches", read_partial, "a monitor's match is wrong"},
                 {"completions", read_completion, "a monitor's completed match is wrong"},
                 {"spent", read_spent, "a monitor's ended instance is wrong"}};
    const json_t *rules = json_object_get(saved, "monitors");
    size_t count = json_array_size(rules);
    if (count != monitors->rules->len)
        return pool_printf(
            pool, "it does not fit this run: it was saved with %zu monitor%s, and there are now %u",
            count, count == 1 ? "" : "s", monitors->rules->len);
    FOR_INDEX (i, count) {
        const char *difference =
            compare_monitor(monitors, pool, monitors->rules->pdata[i], json_array_get(rules, i));
        if (difference)
            return difference;
    }
    monitors->outset = outset;
    monitors->time = time;
    monitors->looked = looked;
    monitors->events = json_integer_value(json_object_get(saved, "events"));
    FOR_INDEX (list, G_N_ELEMENTS(lists)) {
        const json_t *items = json_object_get(saved, lists[list].key);
        FOR_INDEX (i, json_array_size(items)) {
            if (!lists[list].read(monitors, json_array_get(items, i)))
                return pool_printf(pool, "the saved state is damaged (%s)", lists[list].fault);
        }
    }
    return NULL;
}
