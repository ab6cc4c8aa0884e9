// The monitors' part of a saved run.
#include "run/monitor/agenda.h"
#include "run/monitor/partials.h"

// Each name has its length before it, so that different terms never give the same text.
static void append_term(GString *out, const Term *term) {
    if (term->kind == TERM_NAME)
        g_string_append_printf(out, "%zu:%s/%u ", strlen(term->name), term->name, term->arity);
    else
        g_string_append_printf(out, "%" G_GINT64_FORMAT " ", term->number);
    FOR_INDEX (i, term->arity)
        append_term(out, term->arguments[i]);
}

// A quantifier's variable is not among the monitor's own.
static void add_quantified(const Expr *expr, GPtrArray *variables) {
    if (expr->kind == EXPR_EXISTS || expr->kind == EXPR_COUNT)
        list_add(variables, expr->variable);
    FOR_INDEX (i, expr->count)
        add_quantified(expr->arguments[i], variables);
}

// A digest of a monitor with its macros expanded, and of the members of its variables' sorts.
static char *monitor_digest(const Signature *signature, const Monitor *monitor) {
    g_autoptr(GString) text = g_string_new(NULL);
    append_term(text, monitor->term);
    g_autoptr(GPtrArray) variables = g_ptr_array_copy(monitor->variables, NULL, NULL);
    add_quantified(monitor->context, variables);
    add_quantified(monitor->formula, variables);
    FOR_EACH (const Variable, variable, variables) {
        g_string_append_c(text, '\n');
        FOR_INDEX (position, sort_size(variable->sort))
            value_print(signature->reader.values, sort_member(variable->sort, position),
                        g_string_append_c(text, ' '));
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, (gssize)text->len);
}

static json_t *taken_string(char *text) {
    json_t *string = json_string(text);
    g_free(text);
    return string;
}

static json_t *saved_bindings(const Monitors *monitors, const Monitor *monitor,
                              const Bindings *bindings) {
    json_t *saved = json_object();
    FOR_EACH (const Variable, variable, monitor->variables) {
        if (bindings->bound & slot_of(variable))
            json_object_set_new(saved, variable->name,
                                taken_string(value_text(monitors->signature->reader.values,
                                                        bindings->of[variable->slot])));
    }
    return saved;
}

// A completed match matters only to the partial ones that began before its end.
static json_t *saved_completions(const Monitors *monitors) {
    json_t *completions = json_array();
    g_autofree int64_t *oldest = g_new(int64_t, monitors->rules->len + 1); // by monitor
    FOR_INDEX (position, monitors->rules->len)
        oldest[position] = INT64_MAX;
    for (const GList *link = monitors->partials.head; link; link = link->next) {
        const Partial *partial = link->data;
        oldest[partial->position] = MIN(oldest[partial->position], partial->since);
    }
    FOR_EACH (const BoundMonitor, bound, monitors->known) {
        Bindings bindings = bindings_of(bound);
        if (oldest[bound->position] <= bound->may_have_matched)
            json_array_append_new(
                completions, json_pack("{sisosIsI}", "monitor", (int)bound->position, "bindings",
                                       saved_bindings(monitors, bound->monitor, &bindings),
                                       "matched", (json_int_t)bound->matched, "may_have_matched",
                                       (json_int_t)bound->may_have_matched));
    }
    return completions;
}

static json_t *saved_instance(const Monitors *monitors, const Instance *instance) {
    Bindings bindings = bindings_of(instance->bound);
    return json_pack(
        "{sisosIsIsIsIsIsbsbsbsbsbsb}", "monitor", (int)instance->bound->position, "bindings",
        saved_bindings(monitors, instance->bound->monitor, &bindings), "start",
        (json_int_t)instance->start, "next_look", (json_int_t)agenda_next_look(monitors, instance),
        "expected_awaits", (json_int_t)instance->expected_awaits, "broken_awaits",
        (json_int_t)instance->broken_awaits, "broken_may_await",
        (json_int_t)instance->broken_may_await, "unconfirmed", instance->unconfirmed, "armed",
        instance->armed, "overdue", instance->overdue, "doubtful", instance->doubtful, "wavered",
        instance->was_open, "by_repair", instance->by_repair);
}

void monitors_save(const Monitors *monitors, json_t *saved) {
    json_t *rules = json_array();
    json_t *instances = json_array();
    json_t *partials = json_array();
    FOR_EACH (const Monitor, monitor, monitors->rules)
        json_array_append_new(
            rules, json_pack("{sssoso}", "label", monitor->label, "digest",
                             taken_string(span_digest(monitor->span)), "expanded",
                             taken_string(monitor_digest(monitors->signature, monitor))));
    g_autoptr(GArray) live = ARRAY_OF(Member);
    for (const GList *link = monitors->instances.head; link; link = link->next)
        members_add(live, link->data, MONITOR_PENDING);
    members_sort(live);
    FOR_INDEX (i, live->len)
        json_array_append_new(instances, saved_instance(monitors, AT(live, Member, i).instance));
    for (const GList *link = monitors->partials.head; link; link = link->next) {
        const Partial *partial = link->data;
        json_array_append_new(
            partials, json_pack("{sisosisIsb}", "monitor", (int)partial->position, "bindings",
                                saved_bindings(monitors, monitors->rules->pdata[partial->position],
                                               &partial->bindings),
                                "step", (int)partial->step, "since", (json_int_t)partial->since,
                                "doubtful", partial->doubtful));
    }
    json_object_set_new(saved, "monitors", rules);
    json_object_set_new(saved, "instances", instances);
    json_object_set_new(saved, "matches", partials);
    json_object_set_new(saved, "completions", saved_completions(monitors));
    json_object_set_new(saved, "events", json_integer(monitors->events));
}

Value saved_value_read(const Signature *signature, const char *text) {
    g_autoptr(Pool) scratch = pool_new();
    Reader reader = signature->reader;
    reader.pool = scratch;
    const Source *source = source_new(scratch, "", text ? text : "", text ? strlen(text) : 0);
    Diagnostics real = diagnostics_suspend(reader.diagnostics);
    const Term *term = parse_term(&reader, (Span){source, 0, source->length, NULL});
    diagnostics_resume(reader.diagnostics, &real);
    return term ? term_value(reader.values, term) : VALUE_UNDEFINED;
}

// Returns the monitor that an instance or match belongs to, or NULL.
static const Monitor *read_owner(Monitors *monitors, json_t *saved, uint32_t *position,
                                 Bindings *bindings) {
    json_int_t number = -1;
    json_t *values = NULL;
    if (json_unpack(saved, "{sIso}", "monitor", &number, "bindings", &values) != 0 || number < 0 ||
        number >= monitors->rules->len)
        return NULL;
    *position = (uint32_t)number;
    const Monitor *monitor = monitors->rules->pdata[number];
    *bindings = (Bindings){0};
    FOR_EACH (const Variable, variable, monitor->variables) {
        const json_t *value = variable->slot < monitor->instance_variables
                                  ? json_object_get(values, variable->name)
                                  : NULL;
        if (!value)
            continue;
        bindings->bound |= slot_of(variable);
        bindings->of[variable->slot] =
            saved_value_read(monitors->signature, json_string_value(value));
        if (!sort_has(variable->sort, bindings->of[variable->slot]))
            return NULL;
    }
    return monitor;
}

static bool fits_pattern(const EventPattern *pattern, json_int_t steps) {
    return steps >= 0 && steps >> (pattern ? pattern->steps->len : 0) == 0;
}

// NULL unless `saved` names a monitor and a value for each of its variables.
static BoundMonitor *read_bound_monitor(Monitors *monitors, json_t *saved) {
    uint32_t position = 0;
    Bindings bindings;
    const Monitor *monitor = read_owner(monitors, saved, &position, &bindings);
    return monitor && bindings.bound == ((Slots)1 << monitor->instance_variables) - 1
               ? monitors_bind(monitors, position, &bindings)
               : NULL;
}

static bool read_instance(Monitors *monitors, json_t *saved) {
    BoundMonitor *bound = read_bound_monitor(monitors, saved);
    const Monitor *monitor = bound ? bound->monitor : NULL;
    json_int_t start = 0, next_look = 0, expected = 0, broken = 0, maybe_broken = 0;
    int unconfirmed = 0, armed = 0, overdue = 0, doubtful = 0, was_open = 0, by_repair = 0;
    if (!monitor ||
        json_unpack(saved, "{sIsIsIsIsIsbsbsbsbsbsb}", "start", &start, "next_look", &next_look,
                    "expected_awaits", &expected, "broken_awaits", &broken, "broken_may_await",
                    &maybe_broken, "unconfirmed", &unconfirmed, "armed", &armed, "overdue",
                    &overdue, "doubtful", &doubtful, "wavered", &was_open, "by_repair",
                    &by_repair) != 0 ||
        !is_time(start) || !is_time(next_look) || next_look < start ||
        !fits_pattern(monitor->expected, expected) ||
        !fits_pattern(monitor->broken_by, broken | maybe_broken) || (!armed && !monitor->expected))
        return false;
    Instance instance = {.bound = bound,
                         .start = start,
                         .next_look = next_look,
                         .expected_awaits = (StepSet)expected,
                         .broken_awaits = (StepSet)broken,
                         .broken_may_await = (StepSet)maybe_broken,
                         .unconfirmed = unconfirmed,
                         .armed = armed,
                         .overdue = overdue,
                         .doubtful = doubtful,
                         .was_open = was_open,
                         .by_repair = by_repair};
    instance_enrol(monitors, instance_new(&instance));
    return true;
}

static bool is_event(Monitors *monitors, json_int_t number) {
    return number >= 0 && number <= monitors->events;
}

static bool read_partial(Monitors *monitors, json_t *saved) {
    Partial partial = {0};
    const Monitor *monitor = read_owner(monitors, saved, &partial.position, &partial.bindings);
    json_int_t step = 0, since = 0;
    int doubtful = 0;
    if (!monitor || !monitor->after ||
        json_unpack(saved, "{sIsIsb}", "step", &step, "since", &since, "doubtful", &doubtful) !=
            0 ||
        step < 0 || step >= monitor->after->steps->len || !is_event(monitors, since))
        return false;
    partial.step = (uint32_t)step;
    partial.since = since;
    partial.doubtful = doubtful;
    partials_add(monitors, &partial);
    return true;
}

static bool read_completion(Monitors *monitors, json_t *saved) {
    BoundMonitor *bound = read_bound_monitor(monitors, saved);
    json_int_t surely = 0, possibly = 0;
    if (!bound ||
        json_unpack(saved, "{sIsI}", "matched", &surely, "may_have_matched", &possibly) != 0 ||
        !is_event(monitors, surely) || !is_event(monitors, possibly))
        return false;
    bound->matched = surely;
    bound->may_have_matched = possibly;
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

const char *monitors_restore(Monitors *monitors, Pool *pool, json_t *saved, int64_t time) {
    static const struct {
        const char *key;
        bool (*read)(Monitors *monitors, json_t *saved);
        const char *fault;
    } lists[] = {{"instances", read_instance,
                  "a monitor's instance is wrong, or has values that this spec lacks"},
                 {"matches", read_partial, "a monitor's match is wrong"},
                 {"completions", read_completion, "a monitor's completed match is wrong"}};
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
    monitors->time = time;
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
