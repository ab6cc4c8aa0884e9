// Uses and misuses the library through cplusc.h. Under ASan this also shows that it frees all.
#include "library/groups.h"

#include <malloc.h>
#include <stdio.h>
#include <unistd.h>

static const char lamp[] = ":- constants lit :: inertialFluent; push :: exogenousAction.\n"
                           ":- initially -lit. push causes lit. nonexecutable push if lit.\n"
                           ":- property label :: dark; invariant :: -lit.\n";

cplusc_spec *spec_of(const char *text) {
    cplusc_spec *spec = cplusc_spec_new();
    cplusc_spec_add_text(spec, CPLUSC_SPEC, "text.cp", text, strlen(text));
    return spec;
}

const char *verdict_of(cplusc_spec *spec, size_t query) {
    cplusc_result *result = cplusc_check(spec, query);
    assert_non_null(result);
    const char *verdict = g_intern_string(cplusc_result_verdict(result));
    cplusc_result_free(result);
    return verdict;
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
    cplusc_spec_on_progress(NULL, NULL, NULL);
    assert_null(cplusc_give_up_after(NULL, 0, "reason", 1));
    assert_int_equal(cplusc_prepare(NULL, NULL, 0), CPLUSC_BAD_INPUT);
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
    cplusc_run_set_stop_reason(NULL, NULL);
    assert_int_equal(cplusc_run_interrupt(NULL, NULL), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_run_can_save(NULL, "state"), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_run_suspend(NULL, true), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_run_save(NULL, "state"), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_run_use_log(NULL, true), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_run_play_log(NULL, 1), 0);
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

void collect(const char *text, size_t length, void *out) {
    g_string_append_len(out, text, (gssize)length);
}

// Two words of n bits that are compared crosswise, which takes many nodes in any order.
static const char words[] = ":- variables I, J :: 1..n. :- constants x(1..n), y(1..n) :: "
                            "inertialFluent; flip(1..n), turn :: exogenousAction."
                            ":- initially -x(I) & -y(I). noconcurrency. "
                            "flip(I) causes x(I) & y(n+1-I). turn causes x(I mod n + 1) if x(I). "
                            "turn causes -x(I mod n + 1) if -x(I)."
                            ":- property ctl :: AG(EF(x(1) & y(1))).";

static char *answer_at_limit(const char *size, const char *limit) {
    cplusc_spec *spec = spec_of(words);
    cplusc_spec_set(spec, "define", size);
    cplusc_spec_set(spec, "limit", limit);
    cplusc_result *result = cplusc_check(spec, 0);
    char *verdict = g_strdup(cplusc_result_verdict(result));
    cplusc_result_free(result);
    cplusc_spec_free(spec);
    return verdict;
}

static GString *answers_at_limits(void) {
    GString *answers = g_string_new(NULL);
    for (int bits = 6; bits < 22; bits++) {
        g_autofree char *limit = g_strdup_printf("%s=%d", bits < 14 ? "nodes" : "work", 1 << bits);
        g_autofree char *verdict = answer_at_limit("n=6", limit);
        g_string_append_printf(answers, "%s %s\n", limit, verdict);
    }
    return answers;
}

static void a_verdict_does_not_depend_on_other_specs(void **state) {
    (void)state;
    g_autoptr(GString) before = answers_at_limits();
    g_free(answer_at_limit("n=14", "work=3000000"));
    g_autoptr(GString) after = answers_at_limits();
    assert_string_equal(before->str, after->str);
    assert_non_null(strstr(after->str, "nodes=128 unknown"));
    assert_non_null(strstr(after->str, "holds"));
}

static GString *exported(cplusc_spec *spec) {
    GString *text = g_string_new(NULL);
    cplusc_spec_set(spec, "format", "smv");
    assert_int_equal(cplusc_export(spec, 0, collect, text), CPLUSC_OK);
    cplusc_spec_set(spec, "format", "json");
    return text;
}

// The export numbers the gates, which shows any that earlier calls left behind.
static void calls_leave_nothing_in_their_spec(void **state) {
    (void)state;
    cplusc_spec *fresh = spec_of(lamp);
    cplusc_spec *used = spec_of(lamp);
    cplusc_run *run = cplusc_run_new(used, "events", NULL, NULL);
    assert_int_equal(cplusc_run_step(run, "1 push"), CPLUSC_OK);
    cplusc_lint(used);
    cplusc_graph(used, NULL, NULL);
    g_autoptr(GString) first = exported(used);
    g_autoptr(GString) second = exported(used);
    g_autoptr(GString) wanted = exported(fresh);
    assert_string_equal(first->str, wanted->str);
    assert_string_equal(second->str, wanted->str);
    assert_int_equal(cplusc_run_step(run, "2 expect lit"), CPLUSC_OK);
    cplusc_run_free(run);
    cplusc_spec_free(fresh);
    cplusc_spec_free(used);
}

static void check_another_spec(const char *text, size_t length, void *out) {
    g_autofree char *verdict = answer_at_limit("n=2", "nodes=100000");
    g_string_append(g_string_append_len(out, text, (gssize)length), verdict);
}

// Both errors arise while BDDs are in use.
static void a_writer_may_check_another_spec(void **state) {
    (void)state;
    g_autoptr(GString) said = g_string_new(NULL);
    cplusc_spec *spec = spec_of(":- variables N :: 0..1. :- constants n :: inertialFluent(0..1)."
                                ":- property ctl :: EF(n >= 1//N).");
    cplusc_spec_on_diagnostic(spec, check_another_spec, said);
    cplusc_spec_set(spec, "limit", "graph=1");
    assert_null(cplusc_check(spec, 0));
    assert_true(strstr(said->str, "zero") && g_str_has_suffix(said->str, "holds"));
    g_string_truncate(said, 0);
    assert_int_equal(cplusc_graph(spec, NULL, NULL), CPLUSC_UNDECIDED);
    assert_true(strstr(said->str, "graph=N") && g_str_has_suffix(said->str, "holds"));
    cplusc_spec_free(spec);
}

static void require_unsaved(const char *text, size_t length, void *path) {
    (void)text;
    (void)length;
    assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
}

static void the_state_is_saved_after_the_report(void **state) {
    (void)state;
    g_autofree char *folder = g_dir_make_tmp("cplusc-library-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "state", NULL);
    cplusc_spec *spec = spec_of(lamp);
    cplusc_spec_set(spec, "format", "html");
    for (int in_two_steps = 0; in_two_steps < 2; in_two_steps++) {
        cplusc_run *run = cplusc_run_new(spec, "events", require_unsaved, path);
        assert_int_equal(cplusc_run_can_save(run, folder), CPLUSC_BAD_INPUT);
        assert_int_equal(cplusc_run_can_save(run, path), CPLUSC_OK);
        assert_int_equal(cplusc_run_step(run, "1 push"), CPLUSC_OK);
        assert_int_equal(cplusc_run_save(run, path), CPLUSC_BAD_INPUT);
        if (in_two_steps)
            assert_int_equal(cplusc_run_suspend(run, true), CPLUSC_OK);
        assert_int_equal((in_two_steps ? cplusc_run_save : cplusc_run_finish)(run, path),
                         CPLUSC_OK);
        assert_int_equal(unlink(path), 0);
        cplusc_run_free(run);
    }
    cplusc_spec_free(spec);
    assert_int_equal(rmdir(folder), 0);
}

static size_t heap_after_lines(cplusc_run *run, int from, int to) {
    for (int i = from; i < to; i++) {
        g_autofree char *line = g_strdup_printf(
            "%d %s [\\/N | x=N & (y=(N+%d) mod 41 ++ y=(N+%d) mod 41 ++ y=(N+%d) mod 41)] ++ x=0",
            i, i % 4 ? "expect" : "observe", i % 41, i / 41, i / 1681);
        assert_int_equal(cplusc_run_step(run, line), CPLUSC_OK);
    }
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void memory_does_not_grow_with_formulas(void **state) {
    (void)state;
    // AddressSanitizer has an allocator of its own.
    if (mallinfo2().uordblks == 0)
        skip();
    cplusc_spec *spec = spec_of(":- variables N :: 0..40. :- constants x, y :: "
                                "inertialFluent(0..40). :- initially x=0 & y=0.");
    cplusc_run *run = cplusc_run_new(spec, "events", NULL, NULL);
    size_t early = heap_after_lines(run, 0, 1000);
    assert_in_range(heap_after_lines(run, 1000, 8000), 0, early + (3 << 20));
    cplusc_run_free(run);
    cplusc_spec_free(spec);
}

static void a_log_may_come_a_byte_at_a_time(void **state) {
    (void)state;
    static const char *const logs[][2] = {
        {"a.csv", "\xEF\xBB\xBFTitle\r\nn;t;note\r\n2;8;\"a\r\nb\"\r\n\r\n1;7;"},
        {"a.jsonl", "{\"t\": 8, \"n\": 2}\r\n{\"t\": 7, \"n\": 1}"},
        {"a.xes", "<log><event><int key='t' value='8'/><int key='n' value='2'/></event>"
                  "<event><int key='t' value='7'/><int key='n' value='1'/></event></log>"}};
    cplusc_spec *spec = spec_of(":- variables N :: 0..2. :- constants x :: inertialFluent(0..2); "
                                "set(0..2) :: exogenousAction. :- initially x=0. set(N) causes x=N."
                                " :- log time :: t; columns :: N=n; set(N).");
    cplusc_spec_set(spec, "format", "csv");
    cplusc_spec_set(spec, "only", "changes");
    for (size_t i = 0; i < G_N_ELEMENTS(logs); i++) {
        g_autoptr(GString) report = g_string_new(NULL);
        cplusc_run *run = cplusc_run_new(spec, logs[i][0], collect, report);
        assert_int_equal(cplusc_run_use_log(run, false), CPLUSC_OK);
        assert_int_equal(cplusc_run_use_log(run, false), CPLUSC_BAD_INPUT);
        for (const char *byte = logs[i][1]; *byte; byte++)
            assert_true(cplusc_run_feed(run, byte, 1, true));
        assert_int_equal(cplusc_run_play_log(run, 1), 1);
        assert_string_equal(cplusc_run_value(run, "x"), "1");
        assert_int_equal(cplusc_run_finish(run, NULL), CPLUSC_OK);
        assert_string_equal(report->str, "fluent,value,from,to\nx,1,7,8\nx,2,8,inf\n");
        cplusc_run_free(run);
    }
    cplusc_spec_free(spec);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_out_of_nodes_harms_no_later_spec),
        cmocka_unit_test(a_verdict_does_not_depend_on_other_specs),
        cmocka_unit_test(calls_leave_nothing_in_their_spec),
        cmocka_unit_test(a_writer_may_check_another_spec),
        cmocka_unit_test(the_state_is_saved_after_the_report),
        cmocka_unit_test(memory_does_not_grow_with_formulas),
        cmocka_unit_test(a_log_may_come_a_byte_at_a_time),
        cmocka_unit_test(null_handles),
        cmocka_unit_test(bad_inputs),
        cmocka_unit_test(bad_arguments),
        cmocka_unit_test(runs_outlive_their_spec),
        cmocka_unit_test(nothing_is_printed),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    failures += test_cancellation();
    failures += test_questions();
    return failures + test_inspection();
}
