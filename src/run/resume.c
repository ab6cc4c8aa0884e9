// A saved run fits a spec if it has a value for each of its fluents, and nothing else; if each
// saved state obeys the static laws; and if the monitors are the same.
#include "run/line.h"
#include "run/partials.h"
#include "run/saved.h"
#include "run/saved_format.h"

typedef struct {
    Run *run;
    const char *name;
    Pool *pool;
    GHashTable *variables; // by name, plus one
    GHashTable *members;   // by sort: the positions of its members, by text, plus one
} Restorer;

static G_GNUC_PRINTF(2, 3) bool misfit(const Restorer *restorer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    report_error(restorer->run->inquiry->diagnostics, NO_SPAN, "cannot resume from %s: %s",
                 restorer->name, reason);
    return false;
}

static bool damaged(const Restorer *restorer, const char *detail) {
    return misfit(restorer, "the saved state is damaged (%s)", detail);
}

static bool is_time(json_int_t time) {
    return time >= -2 * LATEST_TIME && time <= 2 * LATEST_TIME;
}

static uint32_t find_member(const Restorer *restorer, const Sort *sort, const json_t *saved) {
    GHashTable *members = g_hash_table_lookup(restorer->members, sort);
    if (!members) {
        members = pool_table(restorer->pool, g_str_hash, g_str_equal);
        g_hash_table_insert(restorer->members, (Sort *)sort, members);
        FOR_INDEX (position, sort_size(sort))
            g_hash_table_insert(
                members,
                pool_adopt(restorer->pool,
                           value_text(restorer->run->model.theory->signature->reader.values,
                                      sort_member(sort, position)),
                           g_free),
                GUINT_TO_POINTER(position + 1));
    }
    return json_is_string(saved)
               ? GPOINTER_TO_UINT(g_hash_table_lookup(members, json_string_value(saved))) - 1
               : NO_INDEX;
}

static uint32_t find_variable(const Restorer *restorer, const char *name) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(restorer->variables, name)) - 1;
}

static bool read_values(const Restorer *restorer, json_t *values, bool are_shared) {
    const Run *run = restorer->run;
    const char *name;
    json_t *value;
    json_object_foreach (values, name, value) {
        uint32_t variable = find_variable(restorer, name);
        if (variable == NO_INDEX)
            return misfit(restorer,
                          "it does not fit this spec, in which %s is no fluent that can vary",
                          name);
        uint32_t position =
            find_member(restorer,
                        constant_at(run->model.theory->signature,
                                    system_variable(run->model.system, variable).constant)
                            ->domain,
                        value);
        if (position == NO_INDEX)
            return misfit(restorer,
                          "it does not fit this spec, in which %s cannot have its saved value",
                          name);
        if (are_shared)
            run->states->shared[variable] = position;
        else
            states_differ(run->states, variable, position);
    }
    return true;
}

static bool read_states(const Restorer *restorer, json_t *shared, json_t *rows) {
    Run *run = restorer->run;
    const System *system = run->model.system;
    GPtrArray *names = pool_list(restorer->pool);
    FOR_INDEX (variable, system->variables->len) {
        if (system_variable(system, variable).lifetime == PER_EVENT)
            continue;
        char *name = pool_adopt(
            restorer->pool,
            constant_text(system->theory->signature, system_variable(system, variable).constant),
            g_free);
        g_hash_table_insert(restorer->variables, name, GUINT_TO_POINTER(variable + 1));
        if (!json_object_get(shared, name))
            list_add(names, name);
    }
    if (json_array_size(rows) == 0)
        return damaged(restorer, "it has no states");
    if (!read_values(restorer, shared, true))
        return false;
    states_begin(run->states);
    FOR_INDEX (row, json_array_size(rows)) {
        FOR_EACH (const char, name, names) {
            if (!json_object_get(json_array_get(rows, row), name))
                return misfit(restorer, "it does not fit this spec, as it has no value for %s",
                              name);
        }
        if (!read_values(restorer, json_array_get(rows, row), false))
            return false;
        states_end_state(run->states);
    }
    run_set_up(run);
    return states_truth(run->states, system->state) == TRUTH_TRUE ||
           misfit(restorer, "it does not fit this spec, as a saved state breaks a static law");
}

static bool read_origins(const Restorer *restorer, json_t *origins) {
    GHashTable *laws = pool_table(restorer->pool, g_str_hash, g_str_equal);
    Span previous = NO_SPAN;
    FOR_EACH (const Law, law, restorer->run->model.theory->description->laws) {
        // One long statement may make many laws.
        Span typed = span_as_typed(law->span);
        if (typed.source != previous.source || typed.start != previous.start)
            g_hash_table_insert(laws, pool_adopt(restorer->pool, statement_digest(typed), g_free),
                                (Law *)law);
        previous = typed;
    }
    const char *name;
    json_t *origin;
    json_object_foreach (origins, name, origin) {
        json_int_t time = 0;
        const char *event = "";
        const char *law = "";
        int is_open = 0;
        uint32_t variable = find_variable(restorer, name);
        if (variable == NO_INDEX || json_unpack(origin, "{sIsssbs?s}", "time", &time, "event",
                                                &event, "open", &is_open, "law", &law) != 0)
            return damaged(restorer, "an origin is wrong");
        restorer->run->origins[variable] =
            (Origin){g_ref_string_new(event), time, g_hash_table_lookup(laws, law), is_open};
    }
    return true;
}

// Returns the monitor that an instance or match belongs to, or NULL.
static const Monitor *read_owner(const Restorer *restorer, json_t *saved, uint32_t *position,
                                 Bindings *bindings) {
    const GPtrArray *monitors = restorer->run->watchers->monitors;
    json_int_t number = -1;
    json_t *values = NULL;
    if (json_unpack(saved, "{sIso}", "monitor", &number, "bindings", &values) != 0 || number < 0 ||
        number >= monitors->len)
        return NULL;
    *position = (uint32_t)number;
    const Monitor *monitor = monitors->pdata[number];
    *bindings = (Bindings){0};
    FOR_EACH (const Variable, variable, monitor->variables) {
        const json_t *value = variable->slot < monitor->instance_variables
                                  ? json_object_get(values, variable->name)
                                  : NULL;
        uint32_t member = find_member(restorer, variable->sort, value);
        if (value && member == NO_INDEX)
            return NULL;
        bindings->bound |= value ? slot_of(variable) : 0;
        bindings->of[variable->slot] = value ? sort_member(variable->sort, member) : 0;
    }
    return monitor;
}

static bool fits_pattern(const EventPattern *pattern, json_int_t steps) {
    return steps >= 0 && steps >> (pattern ? pattern->steps->len : 0) == 0;
}

// NULL unless `saved` names a monitor and a value for each of its variables.
static Subject *read_subject(const Restorer *restorer, json_t *saved) {
    uint32_t position = 0;
    Bindings bindings;
    const Monitor *monitor = read_owner(restorer, saved, &position, &bindings);
    return monitor && bindings.bound == ((Slots)1 << monitor->instance_variables) - 1
               ? watchers_subject(restorer->run->watchers, position, &bindings)
               : NULL;
}

static bool read_instance(const Restorer *restorer, json_t *saved) {
    Subject *subject = read_subject(restorer, saved);
    const Monitor *monitor = subject ? subject->monitor : NULL;
    json_int_t start = 0, next_look = 0, expected = 0, broken = 0, maybe_broken = 0;
    int unconfirmed = 0, armed = 0, overdue = 0, doubtful = 0, wavered = 0, by_repair = 0;
    if (!monitor ||
        json_unpack(saved, "{sIsIsIsIsIsbsbsbsbsbsb}", "start", &start, "next_look", &next_look,
                    "expected_awaits", &expected, "broken_awaits", &broken, "broken_may_await",
                    &maybe_broken, "unconfirmed", &unconfirmed, "armed", &armed, "overdue",
                    &overdue, "doubtful", &doubtful, "wavered", &wavered, "by_repair",
                    &by_repair) != 0 ||
        !is_time(start) || !is_time(next_look) || next_look < start ||
        !fits_pattern(monitor->expected, expected) ||
        !fits_pattern(monitor->broken_by, broken | maybe_broken) || (!armed && !monitor->expected))
        return damaged(restorer,
                       "a monitor's instance is wrong, or has values that this spec lacks");
    Instance instance = {.subject = subject,
                         .start = start,
                         .next_look = next_look,
                         .expected_awaits = (StepSet)expected,
                         .broken_awaits = (StepSet)broken,
                         .broken_may_await = (StepSet)maybe_broken,
                         .unconfirmed = unconfirmed,
                         .armed = armed,
                         .overdue = overdue,
                         .doubtful = doubtful,
                         .wavered = wavered,
                         .by_repair = by_repair};
    instance_enrol(restorer->run->watchers, instance_new(&instance));
    return true;
}

static bool is_event(const Restorer *restorer, json_int_t number) {
    return number >= 0 && number <= restorer->run->watchers->events;
}

static bool read_partial(const Restorer *restorer, json_t *saved) {
    Partial partial = {0};
    const Monitor *monitor = read_owner(restorer, saved, &partial.position, &partial.bindings);
    json_int_t step = 0, since = 0;
    int doubtful = 0;
    if (!monitor || !monitor->after ||
        json_unpack(saved, "{sIsIsb}", "step", &step, "since", &since, "doubtful", &doubtful) !=
            0 ||
        step < 0 || step >= monitor->after->steps->len || !is_event(restorer, since))
        return damaged(restorer, "a monitor's match is wrong");
    partial.step = (uint32_t)step;
    partial.since = since;
    partial.doubtful = doubtful;
    partials_add(restorer->run->watchers, &partial);
    return true;
}

static bool read_completion(const Restorer *restorer, json_t *saved) {
    Subject *subject = read_subject(restorer, saved);
    json_int_t surely = 0, possibly = 0;
    if (!subject ||
        json_unpack(saved, "{sIsI}", "matched", &surely, "may_have_matched", &possibly) != 0 ||
        !is_event(restorer, surely) || !is_event(restorer, possibly))
        return damaged(restorer, "a monitor's completed match is wrong");
    subject->matched = surely;
    subject->may_have_matched = possibly;
    return true;
}

static bool is_same_monitor(const Restorer *restorer, const Monitor *monitor, const json_t *saved) {
    g_autofree char *as_typed = statement_digest(monitor->span);
    if (g_strcmp0(json_string_value(json_object_get(saved, "digest")), as_typed) != 0)
        return misfit(restorer,
                      "it does not fit this run: the monitor '%s' is not the one that was "
                      "saved in its place",
                      monitor->label);
    // Files written by version 0.1.0 lack this key.
    const json_t *expanded = json_object_get(saved, "expanded");
    g_autofree char *digest = monitor_digest(restorer->run->model.theory->signature, monitor);
    return !expanded || g_strcmp0(json_string_value(expanded), digest) == 0 ||
           misfit(restorer,
                  "it does not fit this run: the monitor '%s' has changed since it was saved; "
                  "expected the same macros, -D options, quoted names and sorts of its variables",
                  monitor->label);
}

static bool read_monitors(const Restorer *restorer, json_t *monitors, json_t *instances,
                          json_t *partials, json_t *completions) {
    const GPtrArray *own = restorer->run->watchers->monitors;
    if (json_array_size(monitors) != own->len)
        return misfit(
            restorer,
            "it does not fit this run: it was saved with %zu monitor%s, and there are now %u",
            json_array_size(monitors), json_array_size(monitors) == 1 ? "" : "s", own->len);
    FOR_INDEX (i, own->len) {
        if (!is_same_monitor(restorer, own->pdata[i], json_array_get(monitors, i)))
            return false;
    }
    bool valid = true;
    FOR_INDEX (i, json_array_size(instances))
        valid = valid && read_instance(restorer, json_array_get(instances, i));
    FOR_INDEX (i, json_array_size(partials))
        valid = valid && read_partial(restorer, json_array_get(partials, i));
    FOR_INDEX (i, json_array_size(completions))
        valid = valid && read_completion(restorer, json_array_get(completions, i));
    return valid;
}

static bool restore(const Restorer *restorer, json_t *saved) {
    const char *format = "";
    json_int_t version = 0;
    if (json_unpack(saved, "{sssI}", "format", &format, "version", &version) != 0 ||
        !g_str_equal(format, SAVED_FORMAT))
        return misfit(restorer, "it is not a state saved by cplusc");
    if (version != SAVED_VERSION)
        return misfit(restorer,
                      "its format is version %" JSON_INTEGER_FORMAT
                      "; this program reads version %d",
                      version, SAVED_VERSION);
    json_t *time, *shared, *rows, *origins, *monitors, *instances, *partials, *completions;
    json_int_t events = 0;
    int time_has_passed = 0;
    json_error_t error;
    if (json_unpack_ex(saved, &error, 0, "{sosbsosososososososI}", "time", &time, "time_has_passed",
                       &time_has_passed, "shared", &shared, "states", &rows, "origins", &origins,
                       "monitors", &monitors, "instances", &instances, "matches", &partials,
                       "completions", &completions, "events", &events) != 0)
        return damaged(restorer, error.text);
    if ((!json_is_null(time) && (!json_is_integer(time) || !is_time(json_integer_value(time)))) ||
        !json_is_object(shared) || !json_is_object(origins) || !json_is_array(monitors) ||
        !json_is_array(instances) || !json_is_array(partials) || !json_is_array(completions) ||
        events < 0 || events > LATEST_TIME)
        return damaged(restorer, "a field has the wrong type");
    restorer->run->time = json_is_null(time) ? BEFORE_ALL_TIME : json_integer_value(time);
    restorer->run->watchers->events = events;
    restorer->run->time_has_passed = time_has_passed;
    return read_states(restorer, shared, rows) && read_origins(restorer, origins) &&
           read_monitors(restorer, monitors, instances, partials, completions);
}

bool run_resume(Run *run, const char *name, const char *text, size_t length) {
    g_autoptr(Pool) scratch = pool_new();
    Restorer restorer = {run, name, scratch, pool_table(scratch, g_str_hash, g_str_equal),
                         pool_table(scratch, NULL, NULL)};
    const Source *source = source_new(scratch, name, text, length);
    json_error_t error;
    json_t *saved = json_loadb(source->text, source->length, JSON_REJECT_DUPLICATES, &error);
    bool restored =
        saved
            ? restore(&restorer, saved)
            : misfit(&restorer, "it is not a state saved by cplusc, or it is damaged (line %d: %s)",
                     error.line, error.text);
    json_decref(saved);
    if (restored)
        run_announce(run, (RunItem){.kind = ITEM_RESUMPTION});
    run->refused = run->stopped = !restored;
    run->started = restored;
    return restored;
}
