// Uses and misuses the library through cplusc.h. Under ASan this also shows that it frees all.
#include "cplusc.h"
#include "support/testing.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char lamp[] = ":- constants lit :: inertialFluent; push :: exogenousAction.\n"
                           ":- initially -lit. push causes lit. nonexecutable push if lit.\n"
                           ":- property label :: dark; invariant :: -lit.\n";

static cplusc_spec *spec_of(const char *text) {
    cplusc_spec *spec = cplusc_spec_new();
    cplusc_spec_add_text(spec, CPLUSC_SPEC, "text.cp", text, strlen(text));
    return spec;
}

static void expect_nothing_from(cplusc_spec *spec) {
    assert_int_equal(cplusc_spec_load(spec), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_spec_compile(spec), CPLUSC_BAD_INPUT);
    assert_true(!cplusc_check(spec, 0));
    assert_int_equal(cplusc_lint(spec), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_graph(spec, NULL, NULL), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_export(spec, CPLUSC_NO_QUERY, NULL, NULL), CPLUSC_BAD_INPUT);
    assert_true(!cplusc_run_new(spec, "events", NULL, NULL));
    cplusc_spec_statistics(spec, NULL, NULL);
    cplusc_spec_free(spec);
}

static void null_handles(void **state) {
    (void)state;
    cplusc_spec_on_diagnostic(NULL, NULL, NULL);
    cplusc_spec_add_file(NULL, CPLUSC_SPEC, "a.cp");
    assert_int_equal(cplusc_spec_set(NULL, "why", "yes"), CPLUSC_BAD_INPUT);
    assert_true(cplusc_query_count(NULL) == 0 && !cplusc_query_label(NULL, 0));
    assert_true(!cplusc_give_up(NULL, 0, "reason") && !cplusc_report_new(NULL, NULL, NULL));
    expect_nothing_from(NULL);
    assert_int_equal(cplusc_result_status(NULL), CPLUSC_BAD_INPUT);
    assert_string_equal(cplusc_result_verdict(NULL), "unknown");
    cplusc_result_free(NULL);
    cplusc_report_add(NULL, "", CPLUSC_OK);
    cplusc_report_finish(NULL);
    assert_int_equal(cplusc_run_step(NULL, "1 push"), CPLUSC_BAD_INPUT);
    assert_true(!cplusc_run_feed(NULL, "", 0, false) && !cplusc_run_value(NULL, "lit"));
    assert_int_equal(cplusc_run_resume(NULL, "state"), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_run_finish(NULL, NULL), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_run_interrupt(NULL, NULL), CPLUSC_BAD_INPUT);
    cplusc_run_free(NULL);
}

static void bad_inputs(void **state) {
    (void)state;
    expect_nothing_from(spec_of("caused ("));
    cplusc_spec *specs[] = {spec_of(lamp), spec_of(lamp), spec_of(lamp), spec_of(lamp)};
    cplusc_spec_add_file(specs[0], CPLUSC_SPEC, NULL);
    cplusc_spec_add_text(specs[1], CPLUSC_SPEC, "a.cp", NULL, 1);
    cplusc_spec_add_text(specs[2], (cplusc_role)3, "a.cp", "", 0);
    assert_int_equal(cplusc_spec_load(specs[3]), CPLUSC_OK);
    cplusc_spec_add_text(specs[3], CPLUSC_SPEC, "late.cp", "", 0);
    for (size_t i = 0; i < sizeof specs / sizeof specs[0]; i++)
        expect_nothing_from(specs[i]);
}

static void bad_arguments(void **state) {
    (void)state;
    cplusc_spec *spec = spec_of(lamp);
    assert_int_equal(cplusc_spec_set(spec, NULL, "yes"), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_spec_set(spec, "why", NULL), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_spec_set(spec, "speed", "high"), CPLUSC_BAD_INPUT);
    assert_true(!cplusc_check(spec, 1) && !cplusc_give_up(spec, 0, NULL));
    assert_int_equal(cplusc_export(spec, 1, NULL, NULL), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_spec_set(spec, "limit", "sort=5"), CPLUSC_BAD_INPUT);
    assert_true(!cplusc_run_new(spec, NULL, NULL, NULL));
    cplusc_result *result = cplusc_check(spec, 0);
    cplusc_spec_free(spec);
    assert_string_equal(cplusc_result_verdict(result), "fails");
    cplusc_result_free(result);
}

static bool is_lit(cplusc_run *run) {
    const char *value = cplusc_run_value(run, "lit");
    return value && strcmp(value, "true") == 0;
}

static void runs_outlive_their_spec(void **state) {
    (void)state;
    cplusc_spec *spec = spec_of(lamp);
    cplusc_run *run = cplusc_run_new(spec, "one", NULL, NULL);
    cplusc_run *other = cplusc_run_new(spec, "other", NULL, NULL);
    cplusc_report *report = cplusc_report_new(spec, NULL, NULL);
    cplusc_result_free(cplusc_check(spec, 0));
    cplusc_spec_free(spec);
    assert_int_equal(cplusc_run_step(run, NULL), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_run_step(run, "1 pull"), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_run_step(run, "2 push"), CPLUSC_OK);
    assert_int_equal(cplusc_run_step(run, "3 push"), CPLUSC_FAILED);
    assert_true(is_lit(run) && !is_lit(other));
    assert_true(!cplusc_run_value(run, NULL) && !cplusc_run_value(run, "push"));
    assert_true(!cplusc_run_value(run, "lit(") && !cplusc_run_value(run, "X"));
    assert_int_equal(cplusc_run_resume(other, NULL), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_run_finish(run, NULL), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_run_finish(run, NULL), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_run_step(run, "4 true"), CPLUSC_BAD_INPUT);
    cplusc_run_free(run);
    cplusc_report_finish(report);
    cplusc_run_free(other);
}

static void nothing_is_printed(void **state) {
    (void)state;
    FILE *capture = tmpfile();
    int kept[] = {dup(STDOUT_FILENO), dup(STDERR_FILENO)};
    fflush(NULL);
    dup2(fileno(capture), STDOUT_FILENO);
    dup2(fileno(capture), STDERR_FILENO);

    cplusc_spec *bad = spec_of(":- include 'missing.cp'. caused \xFF.");
    cplusc_spec_compile(bad);
    cplusc_spec_free(bad);
    cplusc_spec *spec = spec_of(lamp);
    cplusc_spec_set(spec, "solver", "cadical");
    cplusc_result_free(cplusc_check(spec, 0));
    cplusc_lint(spec);
    cplusc_graph(spec, NULL, NULL);
    cplusc_spec_free(spec);

    fflush(NULL);
    for (int i = 0; i < 2; i++) {
        dup2(kept[i], STDOUT_FILENO + i);
        close(kept[i]);
    }
    assert_int_equal(lseek(fileno(capture), 0, SEEK_END), 0);
    fclose(capture);
}

// BuDDy's store is the process's, and outlasts each spec.
static void running_out_of_nodes_harms_no_later_spec(void **state) {
    (void)state;
    static const char row[] =
        ":- variables I :: 1..n. :- constants on(1..n) :: inertialFluent; step :: exogenousAction."
        ":- initially -on(I). step causes on(1). step causes on(I+1) if on(I) where I < n."
        ":- property ctl :: AG(-on(n)).";
    static const char *const trials[][3] = {{"n=2", "nodes=1", NULL},
                                            {"n=300", "nodes=1", NULL},
                                            {"n=30", "nodes=1000000", "fails"},
                                            {"n=400", "nodes=1000000", "fails"}};
    for (size_t i = 0; i < sizeof trials / sizeof trials[0]; i++) {
        cplusc_spec *spec = spec_of(row);
        cplusc_spec_set(spec, "define", trials[i][0]);
        cplusc_spec_set(spec, "limit", trials[i][1]);
        cplusc_spec_set(spec, "engine", "bdd");
        cplusc_result *result = cplusc_check(spec, 0);
        assert_non_null(result);
        assert_string_not_equal(cplusc_result_verdict(result), "holds");
        if (trials[i][2])
            assert_string_equal(cplusc_result_verdict(result), trials[i][2]);
        cplusc_result_free(result);
        cplusc_spec_free(spec);
    }
}

int main(void) {
    // The first needs a store that nothing has used.
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_out_of_nodes_harms_no_later_spec),
        cmocka_unit_test(null_handles),
        cmocka_unit_test(bad_inputs),
        cmocka_unit_test(bad_arguments),
        cmocka_unit_test(runs_outlive_their_spec),
        cmocka_unit_test(nothing_is_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
