// Questions about a run: formulas, `which`, and the judging of events.
#include "library/groups.h"

#include <malloc.h>

static const char loans[] =
    ":- sorts member. :- objects ann, 'Bob B' :: member. :- variables M, N :: member."
    ":- macros free -> holder=none."
    ":- constants holder :: inertialFluent(member+none); fined(member) :: inertialFluent;"
    " take(member), give(member), fine(member) :: exogenousAction."
    ":- initially free & -fined(M). noconcurrency."
    " take(M) causes holder=M if free. fine(M) causes fined(M). nonexecutable give(M) if free."
    ":- norm act :: take(M); by :: M; power :: free; permission :: -fined(M)."
    ":- norm act :: give(M); by :: M; obligation :: holder=M; within :: 5.";

// Frees the table. Its rows are as in "M=ann N=bob;", with "?" for ";" if they are not certain.
static void expect_table(cplusc_table *table, cplusc_status status, const char *rows) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t row = 0; row < cplusc_table_rows(table); row++) {
        const char *heading = NULL;
        for (size_t i = 0;
             (heading = cplusc_table_heading(table, i)) && !g_str_equal(heading, "reason"); i++)
            g_string_append_printf(text, "%s%s=%s", i ? " " : "", heading,
                                   cplusc_table_cell(table, row, heading));
        g_string_append_c(text, cplusc_table_is_certain(table, row) ? ';' : '?');
    }
    assert_string_equal(text->str, rows);
    assert_int_equal(cplusc_table_status(table), status);
    cplusc_table_free(table);
}

static void ask_much(cplusc_run *run) {
    assert_int_equal(cplusc_run_holds(run, "holder=ann & -free"), CPLUSC_OK);
    assert_int_equal(cplusc_run_holds(run, "fined(M)"), CPLUSC_FAILED);
    assert_int_equal(cplusc_run_holds(run, "take(ann)"), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_run_holds(run, "count[M | fined(M)] = 1 // 0"), CPLUSC_BAD_INPUT);
    expect_table(cplusc_run_which(run, "holder=M & fined(N)"), CPLUSC_OK, "M=ann N='Bob B';");
    expect_table(cplusc_run_which(run, "holder=M & fined(M)"), CPLUSC_OK, "");
    expect_table(cplusc_run_which(run, "fined("), CPLUSC_BAD_INPUT, "");
    expect_table(cplusc_run_judge(run, "give(ann)"), CPLUSC_OK, "");
    expect_table(cplusc_run_judge(run, "take('Bob B')"), CPLUSC_FAILED,
                 "act=take('Bob B') by='Bob B' verdict=void;act=take('Bob B') by='Bob B' "
                 "verdict=forbidden;");
    expect_table(cplusc_run_judge(run, "give(ann), fine(ann)"), CPLUSC_FAILED,
                 "act=give(ann), fine(ann) by= verdict=impossible;");
    expect_table(cplusc_run_judge(run, "expect free"), CPLUSC_BAD_INPUT, "");
    expect_table(cplusc_run_judge(run, "take(M)"), CPLUSC_BAD_INPUT, "");
}

// Were give(ann) performed, the obligation would get a new deadline.
static GString *report_of(const char *stepper, bool asks) {
    GString *report = g_string_new(NULL);
    cplusc_spec *spec = spec_of(loans);
    cplusc_spec_set(spec, "stepper", stepper);
    cplusc_spec_set(spec, "format", "json");
    cplusc_run *run = cplusc_run_new(spec, "events", collect, report);
    assert_int_equal(cplusc_run_step(run, "1 take(ann)"), CPLUSC_OK);
    assert_int_equal(cplusc_run_step(run, "3 fine('Bob B')"), CPLUSC_OK);
    if (asks)
        ask_much(run);
    assert_int_equal(cplusc_run_step(run, "20 fine(ann)"), CPLUSC_OK);
    assert_int_equal(cplusc_run_finish(run, NULL), CPLUSC_OK);
    cplusc_run_free(run);
    cplusc_spec_free(spec);
    return report;
}

static void questions_leave_a_run_as_it_is(void **state) {
    (void)state;
    for (int is_lifted = 0; is_lifted < 2; is_lifted++) {
        g_autoptr(GString) quiet = report_of(is_lifted ? "lifted" : "ground", false);
        g_autoptr(GString) asked = report_of(is_lifted ? "lifted" : "ground", true);
        assert_non_null(strstr(quiet->str, "{\"time\": 6, \"norms\""));
        assert_string_equal(asked->str, quiet->str);
    }
}

static void open_choices_are_uncertain(void **state) {
    (void)state;
    cplusc_spec *spec = spec_of(loans);
    cplusc_spec_set(spec, "no-initially", "yes");
    cplusc_run *run = cplusc_run_new(spec, "events", NULL, NULL);
    assert_int_equal(cplusc_run_step(run, "initially fined('Bob B')"), CPLUSC_OK);
    assert_int_equal(cplusc_run_holds(run, "fined(ann)"), CPLUSC_UNDECIDED);
    expect_table(cplusc_run_which(run, "fined(M)"), CPLUSC_OK, "M='Bob B';M=ann?");
    expect_table(cplusc_run_judge(run, "give(ann)"), CPLUSC_UNDECIDED,
                 "act=give(ann) by= verdict=impossible?");
    expect_table(cplusc_run_judge(run, "take('Bob B')"), CPLUSC_FAILED,
                 "act=take('Bob B') by='Bob B' verdict=void?act=take('Bob B') by='Bob B' "
                 "verdict=forbidden;");
    assert_int_equal(cplusc_run_holds(run, "free"), CPLUSC_UNDECIDED);
    cplusc_run_free(run);
    cplusc_spec_free(spec);
}

static cplusc_run *open_run(const char *more) {
    g_autofree char *text = g_strconcat(loans, ":- open member.", more, NULL);
    cplusc_spec *spec = spec_of(text);
    cplusc_run *run = cplusc_run_new(spec, "events", NULL, NULL);
    cplusc_spec_free(spec);
    return run;
}

static void advancing_fires_timers_and_keeps_the_stamp_open(void **state) {
    (void)state;
    cplusc_run *run = open_run(":- timer fires :: fine(M); while :: holder=M; for :: 3.");
    assert_int_equal(cplusc_run_step(run, "1 take(eve)"), CPLUSC_OK);
    assert_int_equal(cplusc_run_advance(run, "4"), CPLUSC_OK);
    expect_table(cplusc_run_which(run, "fined(M)"), CPLUSC_OK, "");
    assert_int_equal(cplusc_run_advance(run, "5"), CPLUSC_OK);
    assert_int_equal(cplusc_run_advance(run, "5"), CPLUSC_OK);
    assert_int_equal(cplusc_run_step(run, "5 give(7)"), CPLUSC_OK);
    expect_table(cplusc_run_which(run, "fined(M)"), CPLUSC_OK, "M=eve;");
    static const char *const bad[] = {"4", "", "6 fine(ann)", "6\n7 fine(ann)", "2026-01-01", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_int_equal(cplusc_run_advance(run, bad[i]), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_run_holds(run, "fined(ann) ++ fined(stranger)"), CPLUSC_FAILED);
    expect_table(cplusc_run_which(run, "-fined(M)"), CPLUSC_BAD_INPUT, "");

    cplusc_table *table = cplusc_run_judge(run, "take(eve)");
    cplusc_run_free(run);
    assert_string_equal(cplusc_table_cell(table, 1, "verdict"), "forbidden");
    assert_non_null(strstr(cplusc_table_cell(table, 1, "reason"), "fined(eve)"));
    assert_true(!cplusc_table_cell(table, 2, "act") && !cplusc_table_cell(table, 0, "who"));
    assert_true(!cplusc_table_cell(table, 0, NULL) && !cplusc_table_is_certain(table, 2));
    cplusc_table_free(table);
}

static size_t heap_after_strangers(cplusc_run *run, int from, int to) {
    for (int i = from; i < to; i++) {
        g_autofree char *stamp = g_strdup_printf("%d", i);
        g_autofree char *event = g_strdup_printf("take(agent%d)", i);
        g_autofree char *formula = g_strdup_printf("fined(other%d)", i);
        assert_int_equal(cplusc_run_advance(run, stamp), CPLUSC_OK);
        expect_table(cplusc_run_judge(run, event), CPLUSC_OK, "");
        assert_int_equal(cplusc_run_holds(run, formula), CPLUSC_FAILED);
        assert_string_equal(cplusc_run_value(run, formula), "false");
    }
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void names_that_were_only_asked_about_are_freed(void **state) {
    (void)state;
    cplusc_run *run = open_run("");
    size_t early = heap_after_strangers(run, 0, 8000);
    // AddressSanitizer has an allocator of its own, and then both are 0.
    assert_in_range(heap_after_strangers(run, 8000, early ? 50000 : 9000), 0, early + (3 << 20));
    cplusc_run_free(run);
}

static void misuse(void **state) {
    (void)state;
    cplusc_run *runs[] = {NULL, open_run(":- initially fined(ann).")};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        assert_int_equal(cplusc_run_holds(runs[i], "true"), CPLUSC_BAD_INPUT);
        assert_true(!cplusc_run_which(runs[i], "true") && !cplusc_run_judge(runs[i], "true"));
        assert_int_equal(cplusc_run_advance(runs[i], "1"), CPLUSC_BAD_INPUT);
        cplusc_run_free(runs[i]);
    }
    cplusc_run *run = open_run("");
    assert_int_equal(cplusc_run_holds(run, NULL), CPLUSC_BAD_INPUT);
    assert_true(!cplusc_run_which(run, NULL) && !cplusc_run_judge(run, NULL));
    assert_true(!cplusc_run_which(run, "") && !cplusc_run_judge(run, "\xFF"));
    cplusc_run_free(run);
    assert_true(cplusc_table_rows(NULL) == 0 && !cplusc_table_heading(NULL, 0));
    assert_true(!cplusc_table_cell(NULL, 0, "act") && !cplusc_table_is_certain(NULL, 0));
    assert_true(!cplusc_lsp_new(NULL, NULL, NULL) && !cplusc_lsp_feed(NULL, "", 0));
    assert_false(cplusc_lsp_prepare(NULL));
    assert_int_equal(cplusc_lsp_finish(NULL), CPLUSC_BAD_INPUT);
}

static void the_language_server_takes_a_byte_at_a_time(void **state) {
    (void)state;
    static const char input[] = "Content-Length: 30\r\n\r\n{\"id\":1,\"method\":\"initialize\"}"
                                "Content-Length: 28\r\n\r\n{\"id\":2,\"method\":\"shutdown\"}";
    g_autoptr(GString) output = g_string_new(NULL);
    cplusc_spec *settings = cplusc_spec_new();
    cplusc_lsp *lsp = cplusc_lsp_new(settings, collect, output);
    cplusc_spec_free(settings);
    for (const char *byte = input; *byte; byte++)
        assert_true(cplusc_lsp_feed(lsp, byte, 1));
    assert_false(cplusc_lsp_feed(lsp, NULL, 1));
    assert_non_null(strstr(output->str, "hoverProvider"));
    assert_int_equal(cplusc_lsp_finish(lsp), CPLUSC_OK);
}

static void send_message(cplusc_lsp *lsp, const char *body) {
    g_autofree char *message = g_strdup_printf("Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    assert_true(cplusc_lsp_feed(lsp, message, strlen(message)));
}

static void the_language_server_prepares_each_query_file_once(void **state) {
    (void)state;
    g_autofree char *path = g_canonicalize_filename("examples/reuse/new.cp", NULL);
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_autofree char *opening =
        g_strdup_printf("{\"method\": \"textDocument/didOpen\", \"params\": {\"textDocument\": "
                        "{\"uri\": \"%s\", \"text\": \"\"}}}",
                        uri);
    cplusc_spec *settings = cplusc_spec_new();
    cplusc_lsp *lsp = cplusc_lsp_new(settings, NULL, NULL);
    send_message(lsp, "{\"id\": 1, \"method\": \"initialize\"}");
    assert_false(cplusc_lsp_prepare(lsp));
    send_message(lsp, opening);
    assert_true(cplusc_lsp_prepare(lsp));
    assert_false(cplusc_lsp_prepare(lsp));
    assert_int_equal(cplusc_lsp_finish(lsp), CPLUSC_FAILED);
    cplusc_spec_free(settings);
}

int test_inspection(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(questions_leave_a_run_as_it_is),
        cmocka_unit_test(open_choices_are_uncertain),
        cmocka_unit_test(advancing_fires_timers_and_keeps_the_stamp_open),
        cmocka_unit_test(names_that_were_only_asked_about_are_freed),
        cmocka_unit_test(misuse),
        cmocka_unit_test(the_language_server_takes_a_byte_at_a_time),
        cmocka_unit_test(the_language_server_prepares_each_query_file_once),
    };
    return cmocka_run_group_tests_name("inspection", tests, NULL, NULL);
}
