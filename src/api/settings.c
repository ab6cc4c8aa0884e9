#include "api/spec.h"

// Each in the order of its enumeration.
static const char *const format_names[] = {"text", "json",   "junit", "csv", "html",
                                           "dot",  "dimacs", "aiger", "smv", NULL};
static const char *const engine_names[] = {"auto", "sat", "bdd", "ic3", NULL};
static const char *const solver_names[] = {"auto", "picosat", "cadical", NULL};

// Returns the position of `value` among `choices`; after an error, NO_INDEX.
static uint32_t choose(cplusc_spec *spec, const char *name, const char *value,
                       const char *const *choices) {
    for (uint32_t i = 0; choices[i]; i++) {
        if (g_str_equal(choices[i], value))
            return i;
    }
    g_autofree char *known = g_strjoinv(", ", (char **)choices);
    report_error(&spec->diagnostics, NO_SPAN, "'%s' is no value for --%s; expected one of: %s",
                 value, name, known);
    return NO_INDEX;
}

static void set_limit(cplusc_spec *spec, const char *assignment) {
    const char *names[LIMIT_COUNT + 1] = {NULL};
    FOR_INDEX (limit, LIMIT_COUNT)
        names[limit] = limit_info(limit)->name;
    size_t length = strcspn(assignment, "=");
    g_autofree char *name = g_strndup(assignment, length);
    uint32_t limit = choose(spec, "limit", name, names);
    gint64 value = 0;
    if (limit == NO_INDEX)
        return;
    if (assignment[length] && g_ascii_string_to_signed(assignment + length + 1, 10, 1,
                                                       limit_info(limit)->ceiling, &value, NULL))
        spec->limits.of[limit] = value;
    else
        report_error(&spec->diagnostics, NO_SPAN,
                     "expected --limit %s=N, with N from 1 to %" G_GINT64_FORMAT, name,
                     limit_info(limit)->ceiling);
}

static void allow_warning(cplusc_spec *spec, const char *name) {
    Warning warning = warning_named(&spec->diagnostics, name, NO_SPAN);
    if (warning != WARNING_COUNT)
        diagnostics_allow(&spec->diagnostics, warning, NULL);
}

static bool set_for_loading(cplusc_spec *spec, const char *name, const char *value) {
    GPtrArray *list = g_str_equal(name, "define")    ? spec->definitions
                      : g_str_equal(name, "show")    ? spec->shown
                      : g_str_equal(name, "include") ? spec->include_folders
                      : g_str_equal(name, "library") ? spec->library_folders
                                                     : NULL;
    if (!list && !g_str_equal(name, "limit") && !g_str_equal(name, "allow"))
        return false;
    if (spec->progress != STAGE_NEW)
        report_error(&spec->diagnostics, NO_SPAN, "'%s' must be set before the spec is loaded",
                     name);
    else if (list)
        list_add(list, pool_printf(spec->pool, "%s", value));
    else if (g_str_equal(name, "limit"))
        set_limit(spec, value);
    else
        allow_warning(spec, value);
    return true;
}

static bool set_switch(cplusc_spec *spec, const char *name, const char *value) {
    Settings *settings = &spec->model.settings;
    const struct {
        const char *name;
        bool *target;
    } switches[] = {
        {"count", &settings->count},
        {"why", &settings->why},
        {"all-states", &settings->all_states},
        {"no-repair", &settings->no_repair},
        {"colour", &spec->colour},
        {"prompt", &spec->is_prompt},
    };
    FOR_INDEX (i, G_N_ELEMENTS(switches)) {
        if (!g_str_equal(name, switches[i].name))
            continue;
        uint32_t choice = choose(spec, name, value, (const char *const[]){"no", "yes", NULL});
        if (choice != NO_INDEX)
            *switches[i].target = choice == 1;
        return true;
    }
    return false;
}

static bool set_choice(cplusc_spec *spec, const char *name, const char *value) {
    const char *const *choices = g_str_equal(name, "format")   ? format_names
                                 : g_str_equal(name, "engine") ? engine_names
                                 : g_str_equal(name, "solver") ? solver_names
                                                               : NULL;
    uint32_t choice = choices ? choose(spec, name, value, choices) : NO_INDEX;
    if (choice == NO_INDEX)
        return choices != NULL;
    if (choices == format_names)
        spec->format = choice;
    else if (choices == engine_names)
        spec->model.settings.engine = choice;
    else
        spec->model.settings.solver = choice;
    return true;
}

static void set_solutions(cplusc_spec *spec, const char *value) {
    guint64 count = UINT64_MAX;
    if (g_str_equal(value, "all") ||
        g_ascii_string_to_unsigned(value, 10, 1, UINT64_MAX, &count, NULL))
        spec->model.settings.solutions = count;
    else
        report_error(&spec->diagnostics, NO_SPAN,
                     "'%s' is no value for --solutions; expected a number from 1 up, or all",
                     value);
}

cplusc_status cplusc_spec_set(cplusc_spec *spec, const char *name, const char *value) {
    if (!spec_given(spec, name, "a setting's name") ||
        !spec_given(spec, value, "a setting's value"))
        return CPLUSC_BAD_INPUT;
    diagnostics_restart(&spec->diagnostics);
    if (g_str_equal(name, "solutions"))
        set_solutions(spec, value);
    else if (!set_for_loading(spec, name, value) && !set_switch(spec, name, value) &&
             !set_choice(spec, name, value))
        report_error(&spec->diagnostics, NO_SPAN, "there is no setting '%s'", name);
    return spec_trouble(spec);
}

bool spec_format(cplusc_spec *spec, const char *command, const Format *allowed, Format *format) {
    if (!spec)
        return false;
    g_autoptr(GString) known = g_string_new(NULL);
    *format = spec->format == FORMAT_COUNT ? allowed[0] : spec->format;
    for (; *allowed != FORMAT_COUNT; allowed++) {
        if (*allowed == *format)
            return true;
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", format_names[*allowed]);
    }
    report_error(&spec->diagnostics, NO_SPAN, "'%s' is no format for %s; expected one of: %s",
                 format_names[*format], command, known->str);
    return false;
}
