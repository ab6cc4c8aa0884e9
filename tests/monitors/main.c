// Monitors on random scenarios: against a naive evaluation, under uncertainty, and over restarts.
// CPLUSC_SEEDS sets the number of scenarios of each test.
#include "cplusc.h"
#include "naive.h"

#include <glib/gstdio.h>
#include <jansson.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cplusc_spec, cplusc_spec_free)

enum { WORLDS_TRIED = 12 };

static guint32 seed_count(guint32 standard) {
    const char *wanted = g_getenv("CPLUSC_SEEDS");
    return wanted ? MAX(standard, (guint32)g_ascii_strtoull(wanted, NULL, 10)) : standard;
}

static void collect(const char *text, size_t length, void *context) {
    g_string_append_len(context, text, (gssize)length);
}

static cplusc_spec *load(const char *text, const char *format, bool with_repairs) {
    cplusc_spec *spec = cplusc_spec_new();
    cplusc_spec_add_text(spec, CPLUSC_SPEC, "random.cp", text, strlen(text));
    cplusc_spec_set(spec, "format", format);
    cplusc_spec_set(spec, "no-repair", with_repairs ? "no" : "yes");

    return spec;
}

typedef struct {
    cplusc_status status;
    bool reached_the_end;
} Ending;

static Ending replay(cplusc_spec *spec, const char *narrative, const char *resume_path,
                     const char *save_path, GString *out) {
    cplusc_run *run = cplusc_run_new(spec, "random.events", collect, out);
    assert_non_null(run);
    if (resume_path && cplusc_run_resume(run, resume_path) != CPLUSC_OK)
        g_string_append(out, "the saved run is refused\n");
    bool reached_the_end = cplusc_run_feed(run, narrative, strlen(narrative), false);
    cplusc_status status = cplusc_run_finish(run, save_path);
    cplusc_run_free(run);
    return (Ending){status, reached_the_end};
}

static const char *field(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

// A line of JSON, in the words of the naive evaluation.
static void summarise(json_t *line, GString *out) {
    int time = (int)json_integer_value(json_object_get(line, "time"));
    const json_t *item = json_object_get(json_object_get(line, "bindings"), "X");
    int digit = item ? '0' + (int)json_integer_value(item) : '-';
    if (field(line, "monitor"))
        g_string_append_printf(out, "%d %s %c %s\n", time, field(line, "monitor"), digit,
                               field(line, "verdict"));
    if (field(line, "unrepaired"))
        g_string_append_printf(out, "%d %s %c unrepaired\n", time, field(line, "unrepaired"),
                               digit);
    if (field(line, "repair") || json_is_true(json_object_get(line, "timer"))) {
        g_string_append_printf(out, "%d %s%s", time,
                               field(line, "repair") ? field(line, "repair") : "timer",
                               field(line, "repair") ? " repair" : "");
        const char *action;
        json_t *value;
        json_object_foreach (json_object_get(line, "actions"), action, value)
            g_string_append_printf(out, " %s", action);
        g_string_append_c(out, '\n');
    }
    if (field(line, "error"))
        g_string_append_printf(out, "%d error\n", time);
}

static cplusc_status verdicts(const Scenario *scenario, bool with_repairs, GString *out) {
    g_autofree char *text = scenario_spec(scenario);
    g_autofree char *narrative = scenario_narrative(scenario);
    g_autoptr(cplusc_spec) spec = load(text, "json", with_repairs);
    g_autoptr(GString) report = g_string_new(NULL);
    cplusc_status status = replay(spec, narrative, NULL, NULL, report).status;
    for (const char *at = report->str, *end; (end = strchr(at, '\n')); at = end + 1) {
        json_t *line = json_loadb(at, (size_t)(end - at), 0, NULL);
        assert_non_null(line);
        summarise(line, out);
        json_decref(line);
    }
    return status;
}

static void disagree(guint32 seed, const Scenario *scenario, const char *wanted, const char *got) {
    g_autofree char *text = scenario_spec(scenario);
    g_autofree char *narrative = scenario_narrative(scenario);
    g_printerr("%s\n%s\nexpected:\n%s\nfound:\n%s\n", text, narrative, wanted, got);
    fail_msg("seed %u", seed);
}

// An open spec is refused if the items that nothing has named would matter.
static bool can_run(const Scenario *scenario) {
    g_autofree char *text = scenario_spec(scenario);
    g_autoptr(cplusc_spec) spec = cplusc_spec_new();
    cplusc_spec_add_text(spec, CPLUSC_SPEC, "random.cp", text, strlen(text));
    cplusc_run *run = cplusc_run_new(spec, "random.events", NULL, NULL);
    bool is_served = run != NULL;
    cplusc_run_free(run);
    return is_served;
}

static void compare_with_naive(bool is_open, guint32 seeds) {
    static const char *const outcomes[] = {" satisfied", " violated",   " broken", " pending",
                                           " repair ",   " unrepaired", " timer "};
    guint32 seen[G_N_ELEMENTS(outcomes)] = {0};
    guint32 whole = 0;
    for (guint32 seed = 0; seed < seeds; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Scenario scenario = is_open ? scenario_new_open(random) : scenario_new(random, false);
        if (is_open && !can_run(&scenario))
            continue;
        g_autoptr(GString) wanted = g_string_new(NULL);
        g_autoptr(GString) got = g_string_new(NULL);
        bool with_repairs = seed % 4 > 0;
        bool complete = naive_evaluate(&scenario, with_repairs, wanted);
        cplusc_status status = verdicts(&scenario, with_repairs, got);
        if (complete ? !g_string_equal(wanted, got) : !g_str_has_prefix(got->str, wanted->str))
            disagree(seed, &scenario, wanted->str, got->str);
        assert_int_equal(status, strstr(got->str, "violated") || strstr(got->str, "error")
                                     ? CPLUSC_FAILED
                                     : CPLUSC_OK);
        whole += complete;
        for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++)
            seen[i] += strstr(wanted->str, outcomes[i]) != NULL;
    }
    assert_true(whole > seeds / 4 * 3);
    for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++)
        assert_true(seen[i] > seeds / 100);
}

static void monitors_agree_with_a_naive_evaluation(void **unused) {
    (void)unused;
    compare_with_naive(false, seed_count(1500));
}

static void over_an_open_sort_they_agree_with_it_too(void **unused) {
    (void)unused;
    compare_with_naive(true, seed_count(1000));
}

// One of the narratives that the tosses could stand for.
static Scenario settle_tosses(Scenario scenario, GRand *random) {
    for (int i = 0; i < scenario.line_count * ITEMS; i++) {
        Event *event = &scenario.lines[i / ITEMS].event;
        if (*event & event_of(TOSS, i % ITEMS) && g_rand_boolean(random))
            *event |= event_of(MARK, i % ITEMS);
    }
    return scenario;
}

static void check_world(guint32 seed, const Scenario *open, cplusc_status status, const char *got,
                        const char *world) {
    if (status == CPLUSC_OK && strstr(world, "violated"))
        disagree(seed, open, world, got);
    g_auto(GStrv) lines = g_strsplit(got, "\n", -1);
    for (char **line = lines; *line; line++) {
        // It may have been violated earlier in this world, so the time is left out.
        if (g_str_has_suffix(*line, "violated") && !strstr(world, strchr(*line, ' ')))
            disagree(seed, open, world, got);
    }
}

static void a_certain_verdict_holds_however_the_choices_fall(void **unused) {
    guint32 seen[CPLUSC_UNDECIDED + 1] = {0};
    guint32 seeds = seed_count(1000);
    (void)unused;
    for (guint32 seed = 0; seed < seeds; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Scenario scenario = scenario_new(random, true);
        // A timer waits for its condition to be certain, so it follows no one of the worlds.
        scenario.timer_count = 0;
        g_autoptr(GString) got = g_string_new(NULL);
        cplusc_status status = verdicts(&scenario, false, got);
        seen[status]++;
        for (int i = 0; i < WORLDS_TRIED; i++) {
            Scenario settled = settle_tosses(scenario, random);
            g_autoptr(GString) world = g_string_new(NULL);
            assert_true(naive_evaluate(&settled, false, world));
            check_world(seed, &scenario, status, got->str, world->str);
        }
    }
    assert_true(MIN(seen[CPLUSC_OK], MIN(seen[CPLUSC_FAILED], seen[CPLUSC_UNDECIDED])) >
                seeds / 100);
}

// The questions show whether the origins of values are carried over too.
static char *narrative_with_questions(const Scenario *scenario) {
    g_autofree char *events = scenario_narrative(scenario);
    return g_strconcat(events, "why up(0) & up(1)\nwhy marked(2)\n", NULL);
}

static void a_resumed_run_prints_what_the_uncut_run_prints(void **folder) {
    g_autofree char *path = g_build_filename(*folder, "saved", NULL);
    guint32 seeds = seed_count(200);
    guint32 cuts = 0;
    for (guint32 seed = 0; seed < seeds; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Scenario scenario =
            seed % 5 < 2 ? scenario_new_open(random) : scenario_new(random, seed % 5 > 2);
        // Repairs that start periodic instances, which call for repairs, multiply without end.
        g_autoptr(GString) naive = g_string_new(NULL);
        if (!naive_evaluate(&scenario, true, naive) || (scenario.is_open && !can_run(&scenario)))
            continue;
        g_autofree char *text = scenario_spec(&scenario);
        g_autofree char *narrative = narrative_with_questions(&scenario);
        g_autoptr(cplusc_spec) saver = load(text, seed % 2 ? "json" : "text", true);
        g_autoptr(cplusc_spec) resumer = load(text, seed % 2 ? "json" : "text", true);
        g_autoptr(GString) uncut = g_string_new(NULL);
        cplusc_status status = replay(saver, narrative, NULL, NULL, uncut).status;
        for (const char *rest = narrative; *rest; rest = strchr(rest, '\n') + 1, cuts++) {
            g_autofree char *start = g_strndup(narrative, (size_t)(rest - narrative));
            g_autoptr(GString) joined = g_string_new(NULL);
            Ending first = replay(saver, start, NULL, path, joined);
            if (!first.reached_the_end)
                break;
            // Messages give line numbers, so the lines before the cut are left in as comments.
            g_autofree char *remainder = g_strconcat(g_strcanon(start, "\n", '%'), rest, NULL);
            Ending second = replay(resumer, remainder, path, NULL, joined);
            if (!g_string_equal(uncut, joined))
                disagree(seed, &scenario, uncut->str, joined->str);
            assert_int_equal(cplusc_worse(first.status, second.status), status);
        }
    }
    assert_true(cuts > 5 * seeds);
}

static int make_folder(void **folder) {
    *folder = g_dir_make_tmp("cplusc-monitors-XXXXXX", NULL);
    return *folder == NULL;
}

static int remove_folder(void **state) {
    g_autofree char *folder = *state;
    g_autofree char *path = g_build_filename(folder, "saved", NULL);
    g_remove(path);
    return g_rmdir(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(monitors_agree_with_a_naive_evaluation),
        cmocka_unit_test(over_an_open_sort_they_agree_with_it_too),
        cmocka_unit_test(a_certain_verdict_holds_however_the_choices_fall),
        cmocka_unit_test_setup_teardown(a_resumed_run_prints_what_the_uncut_run_prints, make_folder,
                                        remove_folder)};
    return cmocka_run_group_tests_name("monitors", tests, NULL, NULL);
}
