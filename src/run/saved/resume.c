// A saved run fits a spec if it has a value for each of its fluents, and nothing else; if each
// saved state obeys the static laws; and if the monitors are the same. Each function here returns
// NULL, or why it does not fit.
#include "run/saved/format.h"

static const char *damaged(Pool *pool, const char *detail) {
    return pool_printf(pool, "the saved state is damaged (%s)", detail);
}

static const char *read_facts(Pool *pool, const Signature *signature, json_t *values,
                              GArray *facts) {
    const char *name;
    json_t *value;
    json_object_foreach (values, name, value) {
        Fact fact = {ground_named(signature, saved_value_read(signature, name)),
                     saved_value_read(signature, json_string_value(value)), true};
        if (!fact.constant.family)
            return pool_printf(
                pool, "it does not fit this spec, in which %s is no fluent that can vary", name);
        if (!sort_has(ground_domain(signature, fact.constant), fact.value))
            return pool_printf(
                pool, "it does not fit this spec, in which %s cannot have its saved value", name);
        g_array_append_val(facts, fact);
    }
    return NULL;
}

static const char *read_states(Pool *pool, Stepper *stepper, json_t *saved_shared,
                               const json_t *saved_rows) {
    const Signature *signature = stepper->description->signature;
    if (json_array_size(saved_rows) == 0)
        return damaged(pool, "it has no states");
    GArray *shared = pool_array(pool, sizeof(Fact));
    GPtrArray *rows = pool_list(pool);
    const char *misfit = read_facts(pool, signature, saved_shared, shared);
    for (size_t row = 0; !misfit && row < json_array_size(saved_rows); row++) {
        list_add(rows, pool_array(pool, sizeof(Fact)));
        misfit = read_facts(pool, signature, json_array_get(saved_rows, row), rows->pdata[row]);
    }
    misfit = misfit ? misfit : stepper->set_states(stepper, pool, shared, rows);
    return misfit;
}

static GHashTable *laws_by_digest(Pool *pool, const GPtrArray *laws) {
    GHashTable *table = pool_table(pool, g_str_hash, g_str_equal);
    Span previous = NO_SPAN;
    FOR_EACH (const Law, law, laws) {
        // One long statement may make many laws.
        Span typed = span_as_typed(law->span);
        if (typed.source != previous.source || typed.start != previous.start)
            g_hash_table_insert(table, pool_adopt(pool, span_digest(typed), g_free), (Law *)law);
        previous = typed;
    }
    return table;
}

static const char *read_origins(Pool *pool, Stepper *stepper, json_t *origins, bool on_clock) {
    const Signature *signature = stepper->description->signature;
    GHashTable *laws = laws_by_digest(pool, stepper->description->laws);
    const char *name;
    json_t *saved;
    json_object_foreach (origins, name, saved) {
        json_int_t time = 0, line = 0;
        const char *event = NULL;
        const char *law = "";
        int is_open = 0;
        Ground fluent = ground_named(signature, saved_value_read(signature, name));
        Origin *origin = fluent.family ? stepper->origin(stepper, fluent) : NULL;
        if (!origin || !origin_is_initial(origin) ||
            json_unpack(saved, "{sIs?ss?Isbs?s}", "time", &time, "event", &event, "line", &line,
                        "open", &is_open, "law", &law) != 0 ||
            line < !event || !is_time(time))
            return damaged(pool, "an origin is wrong");
        *origin = (Origin){event ? g_ref_string_new(event) : NULL, line,    time,
                           g_hash_table_lookup(laws, law),         is_open, on_clock};
    }
    return NULL;
}

// The lifted stepper saves only what differs from the initial values, which these lines help to
// fix.
static const char *read_assumptions(Pool *pool, Run *run, const json_t *saved) {
    FOR_INDEX (i, json_array_size(saved)) {
        const char *formula = json_string_value(json_array_get(saved, i));
        if (!formula)
            return damaged(pool, "an 'initially' line is no text");
        const char *line = pool_printf(pool, "initially %s", formula);
        const Source *source = source_new(run->pool, "the saved run", line, strlen(line));
        const Condition *condition = NULL;
        Diagnostics real = diagnostics_suspend(run->diagnostics);
        Command *command = command_read(run->stepper, run->pool, source_span(source), &condition);
        diagnostics_resume(run->diagnostics, &real);
        bool fits = command && command->kind == COMMAND_INITIALLY;
        if (fits)
            run_assume(run, command, condition);
        g_clear_pointer(&command, command_free);
        if (!fits)
            return pool_printf(pool, "it does not fit this spec, in which '%s' cannot be read",
                               line);
    }
    return NULL;
}

// Version 1 has no clock, timers or `initially` lines, and its monitors have started at time 0.
static const char *read_later_fields(Pool *pool, Run *run, json_t *saved, json_int_t version) {
    run->outset = 0;
    if (version == 1)
        return NULL;
    json_t *outset, *assumptions, *timers, *spells, *spent;
    int on_clock = 0;
    json_error_t error;
    if (json_unpack_ex(saved, &error, 0, "{sbsososososo}", "on_clock", &on_clock, "outset", &outset,
                       "initially", &assumptions, "timers", &timers, "spells", &spells, "spent",
                       &spent) != 0)
        return damaged(pool, error.text);
    if ((json_is_null(outset) ? run->time != BEFORE_ALL_TIME
                              : !json_is_integer(outset) || !is_time(json_integer_value(outset))) ||
        !json_is_array(assumptions) || !json_is_array(timers) || !json_is_array(spells) ||
        !json_is_array(spent))
        return damaged(pool, "a field has the wrong type");
    run->on_clock = on_clock;
    run->outset = json_is_null(outset) ? BEFORE_ALL_TIME : json_integer_value(outset);
    return read_assumptions(pool, run, assumptions);
}

static const char *restore(Pool *pool, Run *run, json_t *saved) {
    const char *format = "";
    json_int_t version = 0;
    if (json_unpack(saved, "{sssI}", "format", &format, "version", &version) != 0 ||
        !g_str_equal(format, SAVED_FORMAT))
        return "it is not a state saved by cplusc";
    if (version < 1 || version > SAVED_VERSION)
        return pool_printf(pool,
                           "its format is version %" JSON_INTEGER_FORMAT
                           "; this program reads versions 1 to %d",
                           version, SAVED_VERSION);
    json_t *time, *shared, *rows, *origins, *monitors, *instances, *partials, *completions;
    json_int_t events = 0;
    int time_has_passed = 0;
    json_error_t error;
    if (json_unpack_ex(saved, &error, 0, "{sosbsosososososososI}", "time", &time, "time_has_passed",
                       &time_has_passed, "shared", &shared, "states", &rows, "origins", &origins,
                       "monitors", &monitors, "instances", &instances, "matches", &partials,
                       "completions", &completions, "events", &events) != 0)
        return damaged(pool, error.text);
    if ((!json_is_null(time) && (!json_is_integer(time) || !is_time(json_integer_value(time)))) ||
        !json_is_object(shared) || !json_is_object(origins) || !json_is_array(monitors) ||
        !json_is_array(instances) || !json_is_array(partials) || !json_is_array(completions) ||
        events < 0 || events > LATEST_TIME)
        return damaged(pool, "a field has the wrong type");
    run->time = json_is_null(time) ? BEFORE_ALL_TIME : json_integer_value(time);
    run->time_has_passed = time_has_passed;
    int64_t looked = run->time == BEFORE_ALL_TIME ? run->time : run->time - !time_has_passed;
    const char *misfit = read_later_fields(pool, run, saved, version);
    misfit = misfit ? misfit : read_states(pool, run->stepper, shared, rows);
    misfit = misfit ? misfit : read_origins(pool, run->stepper, origins, run->on_clock);
    misfit = misfit
                 ? misfit
                 : monitors_restore(run->monitors, pool, saved, run_outset(run), run->time, looked);
    misfit = misfit ? misfit : timers_restore(run->timers, pool, saved, run->time);
    misfit = misfit ? misfit : norms_restore(run->norms, pool, saved, run->time);
    // The laws may have changed, and with them the conditions that hold.
    if (!misfit)
        run_follow(run);
    return misfit;
}

bool run_resume(Run *run, const char *name, const char *text, size_t length) {
    g_autoptr(Pool) scratch = pool_new();
    const Source *source = source_new(scratch, name, text, length);
    json_error_t error;
    json_t *saved = json_loadb(source->text, source->length, JSON_REJECT_DUPLICATES, &error);
    const char *misfit =
        saved ? restore(scratch, run, saved)
              : pool_printf(scratch,
                            "it is not a state saved by cplusc, or it is damaged (line %d: %s)",
                            error.line, error.text);
    json_decref(saved);
    if (misfit)
        report_error(run->diagnostics, NO_SPAN, "cannot resume from %s: %s", name, misfit);
    else
        run_announce_state(run, ITEM_RESUMPTION);
    run->refused = run->stopped = misfit != NULL;
    run->started = !misfit;
    return !misfit;
}
