// The settings of a spec, by name, and the formats of each command.
#include "api/spec.h"

// Each in the order of its enumeration.
static const char *const format_names[] = {"text",   "json",  "junit", "csv",       "html", "dot",
                                           "dimacs", "aiger", "smv",   "narrative", "itf",  NULL};

static const char *const only_names[] = {"all", "violations", "changes", NULL};
static const char *const log_format_names[] = {"auto", "csv", "jsonl", "xes", NULL};
static const char *const stepper_names[] = {"auto", "ground", "lifted", NULL};
static const char *const solver_names[] = {"auto", "picosat", "cadical", NULL};

// The position of `value` among `choices`. After an error it is `old`, so that nothing changes.
static uint32_t choose(cplusc_spec *spec, const char *name, const char *value,
                       const char *const *choices, uint32_t old) {
    for (uint32_t i = 0; choices[i]; i++) {
        if (g_str_equal(choices[i], value))
            return i;
    }
    g_autofree char *known = g_strjoinv(", ", (char **)choices);
    report_error(&spec->diagnostics, NO_SPAN, "'%s' is no value for --%s; expected one of: %s",
                 value, name, known);
    return old;
}

static void set_limit(cplusc_spec *spec, const char *assignment) {
    const char *names[LIMIT_COUNT + 1] = {NULL};
    FOR_INDEX (limit, LIMIT_COUNT)
        names[limit] = limit_info(limit)->name;
    size_t length = strcspn(assignment, "=");
    g_autofree char *name = g_strndup(assignment, length);
    uint32_t limit = choose(spec, "limit", name, names, NO_INDEX);
    gint64 value = 0;
    if (limit == NO_INDEX)
        return;
    spec->has_work_limit |= limit == LIMIT_WORK;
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

static void set_language(cplusc_spec *spec, const char *name) {
    uint32_t id = choose(spec, "language", name, language_names, NO_INDEX);
    spec->language = id == NO_INDEX ? spec->language : language_of(id);
}

// Reports it if not.
static bool is_unloaded(cplusc_spec *spec, const char *setting) {
    if (spec->progress != STAGE_NEW)
        report_error(&spec->diagnostics, NO_SPAN, "'%s' must be set before the spec is loaded",
                     setting);
    return spec->progress == STAGE_NEW;
}

static bool set_for_loading(cplusc_spec *spec, const char *name, const char *value) {
    GPtrArray *list = g_str_equal(name, "define")    ? spec->definitions
                      : g_str_equal(name, "show")    ? spec->shown
                      : g_str_equal(name, "include") ? spec->include_folders
                      : g_str_equal(name, "library") ? spec->library_folders
                                                     : NULL;
    if (!list && !g_str_equal(name, "limit") && !g_str_equal(name, "allow") &&
        !g_str_equal(name, "language"))
        return false;
    if (!is_unloaded(spec, name))
        return true;
    if (list)
        list_add(list, pool_printf(spec->pool, "%s", value));
    else if (g_str_equal(name, "limit"))
        set_limit(spec, value);
    else if (g_str_equal(name, "language"))
        set_language(spec, value);
    else
        allow_warning(spec, value);
    return true;
}

// The setting that is "yes" or "no"; NULL if there is none of this name.
static bool *switch_named(cplusc_spec *spec, const char *name) {
    Settings *settings = &spec->model.settings;
    const struct {
        const char *name;
        bool *value;
    } switches[] = {
        {"count", &settings->count},
        {"why", &settings->why},
        {"project", &settings->project},
        {"vacuous-passes", &settings->vacuous_passes},
        {"all-states", &settings->all_states},
        {"no-repair", &settings->no_repair},
        {"norms", &spec->checks_norms},
        {"no-initially", &spec->ignores_initially},
        {"colour", &spec->colour},
        {"prompt", &spec->is_prompt},
        {"keep-going", &spec->keeps_going},
        {"complete", &spec->is_complete},
        {"summary", &spec->has_summary},
        {"strict", &spec->is_strict},
    };
    FOR_INDEX (i, G_N_ELEMENTS(switches)) {
        if (g_str_equal(name, switches[i].name))
            return switches[i].value;
    }
    return NULL;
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

static void set_time_limit(cplusc_spec *spec, const char *value) {
    char *end = NULL;
    double seconds = g_ascii_strtod(value, &end);
    if (g_str_equal(value, "none"))
        spec->time_limit = 0;
    else if (!*end && seconds > 0)
        spec->time_limit = MAX((gint64)(MIN(seconds, G_MAXINT) * G_USEC_PER_SEC), 1);
    else
        report_error(
            &spec->diagnostics, NO_SPAN,
            "'%s' is no value for --timeout; expected a number of seconds above 0, or none", value);
}

cplusc_status cplusc_spec_set(cplusc_spec *spec, const char *name, const char *value) {
    if (!spec_given(spec, name, "a setting's name") ||
        !spec_given(spec, value, "a setting's value"))
        return CPLUSC_BAD_INPUT;
    g_assert(spec);
    diagnostics_restart(&spec->diagnostics);
    Settings *settings = &spec->model.settings;
    bool *flag = switch_named(spec, name);
    if ((flag == &spec->checks_norms || flag == &spec->ignores_initially) &&
        !is_unloaded(spec, name))
        return CPLUSC_BAD_INPUT;
    if (flag)
        *flag = choose(spec, name, value, (const char *const[]){"no", "yes", NULL}, *flag);
    else if (g_str_equal(name, "format"))
        spec->format = choose(spec, name, value, format_names, spec->format);
    else if (g_str_equal(name, "engine"))
        settings->engine = choose(spec, name, value, engine_names, settings->engine);
    else if (g_str_equal(name, "solver"))
        settings->solver = choose(spec, name, value, solver_names, settings->solver);
    else if (g_str_equal(name, "stepper"))
        spec->stepper = choose(spec, name, value, stepper_names, spec->stepper);
    else if (g_str_equal(name, "only"))
        spec->only = choose(spec, name, value, only_names, spec->only);
    else if (g_str_equal(name, "log-format"))
        spec->log_format = choose(spec, name, value, log_format_names, spec->log_format);
    else if (g_str_equal(name, "solutions"))
        set_solutions(spec, value);
    else if (g_str_equal(name, "timeout"))
        set_time_limit(spec, value);
    else if (!set_for_loading(spec, name, value))
        report_error(&spec->diagnostics, NO_SPAN, "there is no setting '%s'", name);
    return spec_error_status(spec);
}

const char *cplusc_formats(const char *command) {
    static const char *const formats[][2] = {{"check", "text|json|junit|narrative|itf|html"},
                                             {"run", "text|json|csv|html|junit"},
                                             {"graph", "dot|json"},
                                             {"export", "dimacs|aiger|smv"}};
    FOR_INDEX (i, G_N_ELEMENTS(formats)) {
        if (g_strcmp0(command, formats[i][0]) == 0)
            return formats[i][1];
    }
    return NULL;
}

bool spec_format(cplusc_spec *spec, const char *command, Format *format) {
    g_assert(cplusc_formats(command));
    if (!spec)
        return false;
    g_auto(GStrv) allowed = g_strsplit(cplusc_formats(command), "|", -1);
    *format = spec->format;
    if (*format == FORMAT_COUNT)
        *format = choose(spec, "format", allowed[0], format_names, FORMAT_COUNT);
    g_assert(*format < FORMAT_COUNT);
    if (g_strv_contains((const char *const *)allowed, format_names[*format]))
        return true;
    g_autofree char *known = g_strjoinv(", ", allowed);
    report_error(&spec->diagnostics, NO_SPAN, "'%s' is no format for %s; expected one of: %s",
                 format_names[*format], command, known);
    return false;
}
