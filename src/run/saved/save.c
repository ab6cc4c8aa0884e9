#include "run/saved/format.h"

#include <stdlib.h>

static json_t *saved_origin(const Origin *origin) {
    g_autofree char *law = origin->law ? span_digest(origin->law->span) : NULL;
    return json_pack("{sIss*so*sbss*}", "time", (json_int_t)origin->time, "event", origin->event,
                     "line", origin->line ? json_integer(origin->line) : NULL, "open",
                     origin->is_open, "law", law);
}

// Also adds the origins of these fluents.
static json_t *saved_facts(Stepper *stepper, const GArray *facts, json_t *origins) {
    const Signature *signature = stepper->description->signature;
    json_t *values = json_object();
    g_autoptr(GString) name = g_string_new(NULL);
    FOR_INDEX (i, facts->len) {
        Fact fact = AT(facts, Fact, i);
        ground_print(signature, fact.constant, g_string_truncate(name, 0));
        json_object_set_new(values, name->str, saved_value(signature, fact.value));
        const Origin *origin = stepper->origin(stepper, fact.constant);
        if (origin && !origin_is_initial(origin) && !json_object_get(origins, name->str))
            json_object_set_new(origins, name->str, saved_origin(origin));
    }
    return values;
}

char *run_save(const Run *run) {
    g_autoptr(Pool) scratch = pool_new();
    GArray *shared = pool_array(scratch, sizeof(Fact));
    GPtrArray *rows = pool_list(scratch);
    run->stepper->get_states(run->stepper, scratch, shared, rows);
    json_t *origins = json_object();
    json_t *states = json_array();
    json_t *saved =
        json_pack("{sssisosbsososo}", "format", SAVED_FORMAT, "version", SAVED_VERSION, "time",
                  run->time == BEFORE_ALL_TIME ? json_null() : json_integer(run->time),
                  "time_has_passed", run->time_has_passed, "shared",
                  saved_facts(run->stepper, shared, origins), "states", states, "origins", origins);
    FOR_EACH (const GArray, row, rows)
        json_array_append_new(states, saved_facts(run->stepper, row, origins));
    json_t *assumptions = json_array();
    FOR_EACH (const char, assumption, run->assumptions)
        json_array_append_new(assumptions, json_string(assumption));
    json_object_update_new(
        saved, json_pack("{sbsoso}", "on_clock", run->on_clock, "outset",
                         run->outset == BEFORE_ALL_TIME ? json_null() : json_integer(run->outset),
                         "initially", assumptions));
    monitors_save(run->monitors, saved);
    timers_save(run->timers, saved);
    norms_save(run->norms, saved);
    char *text = json_dumps(saved, JSON_INDENT(1));
    char *line = g_strconcat(text, "\n", NULL);
    free(text);
    json_decref(saved);
    return line;
}
