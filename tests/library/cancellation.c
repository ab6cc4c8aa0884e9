// The time limit and the cancel flag. Where a limit falls depends on the machine, so these tests
// accept it anywhere.
#include "library/groups.h"

static const char row[] =
    ":- variables I, J :: 1..12. :- constants on(1..12) :: inertialFluent; next(1..12) :: sdFluent;"
    " step, reset :: exogenousAction. :- initially -on(I). noconcurrency."
    " caused next(I) iff -on(I) & [/\\J | J < I ->> on(J)]."
    " step causes on(I) if next(I). reset causes -on(I)."
    ":- property label :: ordered; invariant :: on(12) ->> on(1)."
    ":- property label :: never_full; invariant :: -on(12)."
    ":- property label :: can_fill; ctl :: AG(EF(on(12)))."
    ":- property label :: assumed; assuming :: -step; invariant :: -on(1)."
    ":- property label :: linear; ltl :: G(on(2) ->> O(on(1))) & G(F(-on(12)))."
    ":- query label :: lit; from :: initial; find :: I; maxstep: on(I).";

// Fourteen pigeons in thirteen holes, which no engine finishes.
static const char pigeons[] =
    ":- variables P, Q :: 1..14; H :: 1..13. :- constants at(1..14) :: inertialFluent(1..13)."
    " constraint -(at(P)=H & at(Q)=H) where P < Q. :- property invariant :: false.";

static char *text_of(cplusc_spec *spec, size_t query) {
    cplusc_result *result = cplusc_check(spec, query);
    char *text = cplusc_result_status(result) == CPLUSC_UNDECIDED
                     ? NULL
                     : g_strdup(cplusc_result_text(result));
    assert_true(result && (text || g_str_equal(cplusc_result_verdict(result), "unknown")));
    cplusc_result_free(result);
    return text;
}

// The limit grows until the check ends, and so falls in one stage after another.
static void a_stopped_check_is_unknown_and_leaves_no_trace(void **state) {
    (void)state;
    static const char *const engines[] = {"auto", "bdd", "ic3"};
    for (size_t trial = 0; trial < 6 * G_N_ELEMENTS(engines); trial++) {
        size_t query = trial % 6;
        cplusc_spec *specs[] = {spec_of(row), spec_of(row)};
        for (size_t i = 0; i < G_N_ELEMENTS(specs); i++)
            cplusc_spec_set(specs[i], "engine", query == 2 ? "auto" : engines[trial / 6]);
        g_autofree char *wanted = text_of(specs[0], query);
        g_autofree char *found = NULL;
        assert_non_null(wanted);
        for (long microseconds = 10; !found; microseconds += microseconds / 4) {
            g_autofree char *limit = g_strdup_printf("%lde-6", microseconds);
            assert_int_equal(cplusc_spec_set(specs[1], "timeout", limit), CPLUSC_OK);
            found = text_of(specs[1], query);
        }
        assert_string_equal(found, wanted);
        for (size_t i = 0; i < G_N_ELEMENTS(specs); i++)
            cplusc_spec_free(specs[i]);
    }
}

static void the_time_limit_ends_each_engine(void **state) {
    (void)state;
    static const char *const methods[][2] = {
        {"sat", "picosat"}, {"sat", "cadical"}, {"bdd", "auto"}, {"ic3", "auto"}, {"auto", "auto"}};
    cplusc_spec *spec = spec_of(pigeons);
    cplusc_spec_set(spec, "limit", "work=1000000000000000");
    assert_int_equal(cplusc_spec_compile(spec), CPLUSC_OK);
    cplusc_spec_set(spec, "timeout", "0.02");
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        cplusc_spec_set(spec, "engine", methods[i][0]);
        cplusc_spec_set(spec, "solver", methods[i][1]);
        cplusc_result *result = cplusc_check(spec, 0);
        assert_int_equal(cplusc_result_status(result), CPLUSC_UNDECIDED);
        assert_non_null(strstr(cplusc_result_text(result), "the time limit was reached"));
        cplusc_result_free(result);
    }
    assert_int_equal(cplusc_lint(spec), CPLUSC_UNDECIDED);
    cplusc_spec_free(spec);
}

static void expect_all_undecided(cplusc_spec *spec) {
    g_autoptr(GString) output = g_string_new(NULL);
    assert_string_equal(verdict_of(spec, 0), "unknown");
    assert_int_equal(cplusc_lint(spec), CPLUSC_UNDECIDED);
    assert_int_equal(cplusc_graph(spec, collect, output), CPLUSC_UNDECIDED);
    assert_int_equal(cplusc_export(spec, 0, collect, output), CPLUSC_UNDECIDED);
    assert_int_equal(cplusc_spec_add_questions(spec, "q", "", 0), CPLUSC_UNDECIDED);
    assert_null(cplusc_run_new(spec, "events", collect, output));
    assert_string_equal(output->str, "");
}

static void the_flag_stops_every_call_until_it_is_cleared(void **state) {
    (void)state;
    g_autoptr(GString) said = g_string_new(NULL);
    cplusc_spec *spec = spec_of(row);
    cplusc_spec_on_diagnostic(spec, collect, said);
    cplusc_spec_set_cancelled(spec, true);
    assert_int_equal(cplusc_spec_load(spec), CPLUSC_UNDECIDED);
    assert_string_equal(said->str, "cplusc: error: the call was cancelled\n");
    for (int round = 0; round < 2; round++) {
        cplusc_spec_set_cancelled(spec, true);
        expect_all_undecided(spec);
        cplusc_spec_set_cancelled(spec, false);
        assert_string_equal(verdict_of(spec, 0), "holds");
    }
    cplusc_spec_set_cancelled(NULL, true);
    static const char *const bad[] = {"0", "-1", "soon", "", "nan"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_int_equal(cplusc_spec_set(spec, "timeout", bad[i]), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_spec_set(spec, "timeout", "none"), CPLUSC_OK);
    cplusc_spec_free(spec);
}

static void cancel_at_once(const char *text, size_t length, void *spec) {
    (void)text;
    (void)length;
    cplusc_spec_set_cancelled(spec, true);
}

// The warning comes before any of the 2,000 laws has been read.
static void a_cancelled_reading_loses_no_law(void **state) {
    (void)state;
    g_autoptr(GString) text =
        g_string_new(":- sorts a >> b, c. :- constants p :: inertialFluent; go :: exogenousAction."
                     ":- initially -p. :- property invariant :: -p.");
    for (int i = 0; i < 2000; i++)
        g_string_append(text, " caused p if p.");
    cplusc_spec *spec = spec_of(g_string_append(text, " go causes p.")->str);
    cplusc_spec_on_diagnostic(spec, cancel_at_once, spec);
    assert_int_equal(cplusc_spec_load(spec), CPLUSC_UNDECIDED);
    cplusc_spec_on_diagnostic(spec, NULL, NULL);
    cplusc_spec_set_cancelled(spec, false);
    assert_string_equal(verdict_of(spec, 0), "fails");
    cplusc_spec_free(spec);
}

static const char counter[] =
    ":- variables N :: 0..999. :- constants x :: inertialFluent(0..999); set(0..999), flip :: "
    "exogenousAction;"
    " up :: inertialFluent. :- initially x=0 & -up. set(N) causes x=N. noconcurrency."
    " flip causes up if -up. flip causes -up if up."
    ":- log time :: t; columns :: N=n; set(N).";

static void a_cancelled_run_goes_on(void **state) {
    (void)state;
    for (int is_lifted = 0; is_lifted < 2; is_lifted++) {
        cplusc_spec *spec = spec_of(counter);
        cplusc_spec_set(spec, "stepper", is_lifted ? "lifted" : "ground");
        cplusc_run *run = cplusc_run_new(spec, "events", NULL, NULL);
        assert_int_equal(cplusc_run_step(run, "1 set(1)"), CPLUSC_OK);
        cplusc_spec_set_cancelled(spec, true);
        assert_int_equal(cplusc_run_step(run, "2 set(2)"), CPLUSC_UNDECIDED);
        assert_int_equal(cplusc_run_advance(run, "9"), CPLUSC_UNDECIDED);
        assert_int_equal(cplusc_run_holds(run, "x=1"), CPLUSC_UNDECIDED);
        cplusc_table *tables[] = {cplusc_run_which(run, "x=N"), cplusc_run_judge(run, "flip")};
        for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
            assert_int_equal(cplusc_table_status(tables[i]), CPLUSC_UNDECIDED);
            assert_int_equal(cplusc_table_rows(tables[i]), 0);
            cplusc_table_free(tables[i]);
        }
        cplusc_spec_set_cancelled(spec, false);
        assert_int_equal(cplusc_run_holds(run, "x=1"), CPLUSC_OK);
        assert_int_equal(cplusc_run_step(run, "2 set(2)"), CPLUSC_OK);
        assert_int_equal(cplusc_run_finish(run, NULL), CPLUSC_UNDECIDED);
        cplusc_run_free(run);
        cplusc_spec_free(spec);
    }
}

static void a_log_that_is_cut_short_does_not_pass(void **state) {
    (void)state;
    static const char log[] = "t,n\n3,30\n1,10\n2,20\n";
    cplusc_spec *spec = spec_of(counter);
    for (int way = 0; way < 3; way++) {
        cplusc_spec_set_cancelled(spec, false);
        cplusc_run *run = cplusc_run_new(spec, "a.csv", NULL, NULL);
        assert_int_equal(cplusc_run_use_log(run, false), CPLUSC_OK);
        cplusc_spec_set_cancelled(spec, way == 0);
        assert_int_equal(cplusc_run_feed(run, log, strlen(log), false), way != 0);
        cplusc_spec_set_cancelled(spec, true);
        assert_int_equal(cplusc_run_play_log(run, 2), way == 0 ? 0 : 3);
        cplusc_spec_set_cancelled(spec, way == 1);
        assert_int_equal(cplusc_run_finish(run, NULL), way == 2 ? CPLUSC_OK : CPLUSC_UNDECIDED);
        cplusc_spec_set_cancelled(spec, false);
        assert_true(way != 2 || cplusc_run_holds(run, "x=30") == CPLUSC_OK);
        cplusc_run_free(run);
    }
    cplusc_spec_free(spec);
}

// Each of these would take years.
static void the_time_limit_ends_one_long_line(void **state) {
    (void)state;
    static const char *const clocks[] = {
        ":- timer fires :: flip; while :: up; for :: 1. :- timer fires :: flip; while :: -up; for "
        ":: 1.",
        ":- monitor label :: m; eventually :: -up; within :: 0..1; period :: 2."};
    for (size_t i = 0; i < G_N_ELEMENTS(clocks); i++) {
        g_autofree char *text = g_strconcat(counter, clocks[i], NULL);
        cplusc_spec *spec = spec_of(text);
        cplusc_run *run = cplusc_run_new(spec, "events", NULL, NULL);
        assert_non_null(run);
        cplusc_spec_set(spec, "timeout", "0.02");
        assert_int_equal(cplusc_run_step(run, "1000000000000000 set(7)"), CPLUSC_UNDECIDED);
        assert_string_equal(cplusc_run_value(run, "x"), "0");
        cplusc_run_free(run);
        cplusc_spec_free(spec);
    }
}

static void a_report_takes_a_result_without_text(void **state) {
    (void)state;
    g_autoptr(GString) text = g_string_new(NULL);
    cplusc_spec *spec = spec_of(row);
    cplusc_spec_set(spec, "format", "json");
    cplusc_report *report = cplusc_report_new(spec, collect, text);
    for (int is_cancelled = 1; is_cancelled >= 0; is_cancelled--) {
        cplusc_spec_set_cancelled(spec, is_cancelled);
        cplusc_result *result = cplusc_check(spec, 0);
        cplusc_report_add(report, cplusc_result_text(result), cplusc_result_status(result));
        cplusc_result_free(result);
    }
    cplusc_report_finish(report);
    assert_true(g_str_has_prefix(text->str, "{\"results\": [\n{"));
    cplusc_spec_free(spec);
}

int test_cancellation(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stopped_check_is_unknown_and_leaves_no_trace),
        cmocka_unit_test(the_time_limit_ends_each_engine),
        cmocka_unit_test(the_flag_stops_every_call_until_it_is_cleared),
        cmocka_unit_test(a_cancelled_reading_loses_no_law),
        cmocka_unit_test(a_cancelled_run_goes_on),
        cmocka_unit_test(a_log_that_is_cut_short_does_not_pass),
        cmocka_unit_test(the_time_limit_ends_one_long_line),
        cmocka_unit_test(a_report_takes_a_result_without_text),
    };
    return cmocka_run_group_tests_name("cancellation", tests, NULL, NULL);
}
