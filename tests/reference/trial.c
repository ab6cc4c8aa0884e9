#include "trial.h"

#include "census.h"
#include "coverage.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { MOST_REPORTS = 3, SEEDS_FOR_SHARES = 50 };

const Method methods[METHODS] = {{"auto", "auto"},   {"sat", "picosat"}, {"sat", "cadical"},
                                 {"bdd", "picosat"}, {"bdd", "cadical"}, {"ic3", "picosat"},
                                 {"ic3", "cadical"}};

typedef struct {
    const char *kind;
    int occasions, occurrences;
} Tally;

static Tally tallies[64];
static int seeds_tried;
static const Trial *current;

static Tally *tally_of(const char *kind) {
    Tally *entry = tallies;
    while (entry->kind && !g_str_equal(entry->kind, kind))
        entry++;
    g_assert(entry + 1 < tallies + G_N_ELEMENTS(tallies));
    entry->kind = kind;
    return entry;
}

void tally(const char *kind, bool occurred) {
    tally_of(kind)->occasions++;
    tally_of(kind)->occurrences += occurred;
}

bool has_enough_seeds(void) {
    return seeds_tried >= SEEDS_FOR_SHARES;
}

void assert_share(const char *kind, int least_percent) {
    const Tally *entry = tally_of(kind);
    if (g_getenv("REFERENCE_SEEDS"))
        print_message("%8d of %-8d %s\n", entry->occurrences, entry->occasions, kind);
    if (has_enough_seeds() &&
        (entry->occurrences == 0 || entry->occurrences * 100 < entry->occasions * least_percent))
        fail_msg("only %d of %d cases are '%s'; expected %d%%", entry->occurrences,
                 entry->occasions, kind, least_percent);
}

static int setting(const char *name, int otherwise) {
    gint64 value = otherwise;
    if (g_getenv(name) && !g_ascii_string_to_signed(g_getenv(name), 10, 1, 1 << 30, &value, NULL))
        fail_msg("expected a positive number in %s", name);
    return (int)value;
}

static void describe_trial(const Trial *trial) {
    g_printerr("REFERENCE_FIRST_SEED=%u REFERENCE_SEEDS=1, with --engine %s --solver %s\n"
               "--- description\n%s--- knowledge\n%s--- question\n%s\n--- output\n%.3000s\n"
               "--- diagnostics\n%.3000s\n",
               trial->seed, trial->method.engine, trial->method.solver, trial->world->text->str,
               trial->world->knowledge->str, trial->question->str, trial->output->str,
               trial->diagnostics->str);
}

// The engines run in threads of their own, from which cmocka cannot recover. The signal comes
// again once this returns, and ends the program.
static void describe_crash(int signal_number) {
    g_printerr("\nCRASH: %s\n", g_strsignal(signal_number));
    if (current)
        describe_trial(current);
}

void for_each_world(int seeds, void (*examine)(Trial *trial)) {
    for_each_styled_world(FREE_STYLE, seeds, examine);
}

void for_each_styled_world(Style style, int seeds, void (*examine)(Trial *trial)) {
    int first = setting("REFERENCE_FIRST_SEED", 1);
    int failures = 0;
    seeds = setting("REFERENCE_SEEDS", seeds);
    memset(tallies, 0, sizeof tallies);
    struct sigaction on_crash = {.sa_handler = describe_crash, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGSEGV, &on_crash, NULL);
    sigaction(SIGABRT, &on_crash, NULL);
    for (seeds_tried = 0; seeds_tried < seeds && failures < MOST_REPORTS; seeds_tried++) {
        guint32 seed = (guint32)(first + seeds_tried);
        g_autoptr(GString) question = g_string_new(NULL);
        g_autoptr(GString) output = g_string_new(NULL);
        g_autoptr(GString) diagnostics = g_string_new(NULL);
        Trial trial = {.seed = seed,
                       .world = world_new(seed, style),
                       .question = question,
                       .output = output,
                       .diagnostics = diagnostics,
                       .method = methods[0],
                       .shown = "all",
                       .length_limit = AMPLE_LENGTH};
        use_stand_in(trial.world, style == FREE_STYLE && seed % 4 == 0);
        current = &trial;
        examine(&trial);
        current = NULL;
        failures += trial.has_failed;
        json_decref(trial.answer);
        cplusc_spec_free(trial.spec);
        world_free(trial.world);
    }
    assert_int_equal(failures, 0);
}

bool require(Trial *trial, bool agrees, const char *pattern, ...) {
    if (agrees || trial->has_failed)
        return agrees;
    va_list arguments;
    va_start(arguments, pattern);
    g_autofree char *message = g_strdup_vprintf(pattern, arguments);
    va_end(arguments);
    g_printerr("\nMISMATCH: %s\n", message);
    describe_trial(trial);
    trial->has_failed = true;
    return false;
}

void collect(const char *text, size_t length, void *string) {
    g_string_append_len(string, text, (gssize)length);
}

void set(Trial *trial, const char *name, const char *value) {
    require(trial, cplusc_spec_set(trial->spec, name, value) == CPLUSC_OK, "cannot set %s", name);
}

cplusc_spec *trial_spec(const Trial *trial, GString *diagnostics) {
    const GString *description = trial->world->text;
    const GString *knowledge = trial->world->knowledge;
    const char *const settings[][2] = {
        {"show", trial->shown},
        {"format", "json"},
        {"norms", trial->checks_norms ? "yes" : "no"},
        {"limit", format(trial->world, "length=%d", trial->length_limit)},
        {"limit", "forward=1"}};
    cplusc_spec *spec = cplusc_spec_new();
    cplusc_spec_on_diagnostic(spec, collect, diagnostics);
    EACH (i, G_N_ELEMENTS(settings) - !trial->works_backward)
        assert_int_equal(cplusc_spec_set(spec, settings[i][0], settings[i][1]), CPLUSC_OK);
    if (trial->work_limit > 0)
        assert_int_equal(
            cplusc_spec_set(spec, "limit", format(trial->world, "work=%d", trial->work_limit)),
            CPLUSC_OK);
    if (trial->spec_path)
        cplusc_spec_add_file(spec, CPLUSC_SPEC, trial->spec_path);
    else
        cplusc_spec_add_text(spec, CPLUSC_SPEC, "random.cp", description->str, description->len);
    if (knowledge->len > 0)
        cplusc_spec_add_text(spec, CPLUSC_SPEC, "random.kb", knowledge->str, knowledge->len);
    cplusc_spec_add_text(spec, CPLUSC_QUERIES, trial->file_name, trial->question->str,
                         trial->question->len);
    return spec;
}

bool pose(Trial *trial, const char *name, const char *text) {
    cplusc_spec_free(trial->spec);
    trial->file_name = name;
    g_string_assign(trial->question, text);
    g_string_truncate(trial->output, 0);
    g_string_truncate(trial->diagnostics, 0);
    trial->spec = trial_spec(trial, trial->diagnostics);
    if (!require(trial, cplusc_spec_compile(trial->spec) == CPLUSC_OK, "it does not compile"))
        return false;
    census_add(trial->spec);
    note_spellings(&trial->world->spellings);
    return true;
}

static json_t *read_answer(Trial *trial) {
    json_decref(trial->answer);
    trial->answer = json_loads(trial->output->str, 0, NULL);
    require(trial, trial->answer != NULL, "the answer is not JSON");
    return trial->answer;
}

json_t *ask(Trial *trial, Method method, size_t query) {
    trial->method = method;
    set(trial, "engine", method.engine);
    set(trial, "solver", method.solver);
    cplusc_result *result = cplusc_check(trial->spec, query);
    g_string_assign(trial->output, result ? cplusc_result_text(result) : "");
    cplusc_result_free(result);
    const json_t *population = json_object_get(read_answer(trial), "population");
    require(trial, number_field(population, "door") == (trial->world->has_stand_in ? 1 : -1),
            "the population is wrong");
    return trial->answer;
}

json_t *ask_graph(Trial *trial) {
    g_string_truncate(trial->output, 0);
    require(trial, cplusc_graph(trial->spec, collect, trial->output) == CPLUSC_OK, "no graph");
    return read_answer(trial);
}

const char *string_field(const json_t *object, const char *name) {
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

double number_field(const json_t *object, const char *name) {
    const json_t *field = json_object_get(object, name);
    return json_is_string(field) ? g_ascii_strtod(json_string_value(field), NULL)
           : field               ? json_number_value(field)
                                 : -1;
}

bool has_verdict(const Trial *trial, const char *verdict) {
    return g_str_equal(string_field(trial->answer, "verdict"), verdict);
}

bool require_verdict(Trial *trial, const char *verdict) {
    return require(trial, has_verdict(trial, verdict), "expected the verdict %s", verdict);
}

void require_ok(Trial *trial, bool is_ok) {
    require(trial, json_is_true(json_object_get(trial->answer, "ok")) == is_ok,
            "expected the answer to be %s", is_ok ? "ok" : "not as expected");
}

const char *constant_name(const Family *family, int instance) {
    char name[32];
    if (family->instances == 4)
        g_snprintf(name, sizeof name, "%s(%d,%d)", family->name, instance / 2, instance % 2);
    else
        g_snprintf(name, sizeof name, family->instances > 1 ? "%s(%d)" : "%s", family->name,
                   instance);
    return g_intern_string(name);
}

static int read_value(const json_t *json) {
    if (json_is_integer(json))
        return (int)json_integer_value(json);
    if (json_is_boolean(json))
        return json_is_true(json) ? YES : NO;
    for (int value = NONE; value < UNDEFINED; value++) {
        if (g_strcmp0(json_string_value(json), name_of_value(value)) == 0)
            return value;
    }
    return UNDEFINED;
}

Atoms read_values(const json_t *json, const Family *family, int instance) {
    Atoms atoms = atom_of(family, instance, read_value(json));
    EACH (i, json_array_size(json))
        atoms |= read_values(json_array_get(json, (size_t)i), family, instance);
    return atoms ? atoms : FALSITY;
}

Atoms read_atoms(World *world, const json_t *object, bool actions) {
    Atoms atoms = 0;
    Atoms idle = actions ? idle_event(world) : 0;
    size_t listed = 0;
    EACH_FAMILY (family, world) {
        EACH (instance, is_action(family) == actions ? family->instances : 0) {
            const json_t *value = json_object_get(object, constant_name(family, instance));
            listed += value != NULL;
            atoms |= value ? read_values(value, family, instance)
                           : idle & atoms_of_constant(family, instance);
        }
    }
    return listed == json_object_size(object) ? atoms : atoms | FALSITY;
}

static bool is_transition(const World *world, int from, Atoms event, int to) {
    EACH_TRANSITION_FROM (transition, world, from) {
        if (transition->event == event && transition->to == to)
            return true;
    }
    return false;
}

bool read_path(Trial *trial, const json_t *trace, Path *path) {
    World *world = trial->world;
    const json_t *states = json_object_get(trace, "states");
    const json_t *events = json_object_get(trace, "actions");
    int count = (int)json_array_size(states);
    path->length = (int)json_array_size(events);
    path->loop = (int)number_field(trace, "loop");
    bool closes = path->loop >= 0 && path->length == count;
    if (!require(trial,
                 count > 0 && count < LONGEST_PATH && path->loop < count &&
                     (closes || path->length == count - 1),
                 "expected a trace, with one event between states"))
        return false;
    EACH (step, path->length + 1) {
        const json_t *state = json_array_get(states, (size_t)(step < count ? step : path->loop));
        path->steps[step] = read_atoms(world, state, false);
        path->states[step] = state_number(world, path->steps[step]);
        if (!require(trial, path->states[step] >= 0, "step %d of a trace is no state", step))
            return false;
    }
    EACH (step, path->length) {
        Atoms event = read_atoms(world, json_array_get(events, (size_t)step), true);
        path->steps[step] |= event;
        if (!require(trial, is_transition(world, path->states[step], event, path->states[step + 1]),
                     "step %d of a trace is no transition", step))
            return false;
    }
    return require(
        trial,
        path->loop < 0 || closes ||
            (path->loop == path->length && (dead_ends(world) & BIT(path->states[path->length]))),
        "a loop without an event must be at a dead end");
}

bool read_bindings(Trial *trial, unsigned variables, Reading *reading) {
    const json_t *bindings = json_object_get(trial->answer, "bindings");
    EACH (which, VARIABLES) {
        if (!(variables >> which & 1))
            continue;
        const char *name = variable_name((Variable)which);
        reading->values[which] = (int)number_field(bindings, name);
        if (!require(trial, reading->values[which] >= 0, "expected a value for %s", name))
            return false;
    }
    return true;
}

int times_listed(const json_t *answers, unsigned sought, Reading reading) {
    int times = 0;
    EACH (i, json_array_size(answers)) {
        bool is_same = true;
        EACH (which, VARIABLES)
            is_same &=
                number_field(json_array_get(answers, (size_t)i), variable_name((Variable)which)) ==
                (sought >> which & 1 ? reading.values[which] : -1);
        times += is_same;
    }
    return times;
}
