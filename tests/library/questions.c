// Questions that are added to a compiled spec, and the specs that come with the library.
#include "library/groups.h"

static const char lamps[] =
    ":- macros last -> 3. :- variables L :: 1..last."
    ":- constants lit(1..last) :: inertialFluent; push(1..last) :: exogenousAction."
    ":- initially -lit(L). push(L) causes lit(L). nonexecutable push(last)."
    ":- property label :: own; invariant :: -lit(1).";

static cplusc_status add(cplusc_spec *spec, const char *name, const char *text) {
    return cplusc_spec_add_questions(spec, name, text, strlen(text));
}

static void added_questions_follow_the_own(void **state) {
    (void)state;
    cplusc_spec *spec = spec_of(lamps);
    assert_string_equal(verdict_of(spec, 0), "fails");
    assert_int_equal(add(spec, "more.q",
                         ":- property label :: dark; invariant :: -lit(last)."
                         ":- property label :: idle; assuming :: -push(L); ctl :: AG(-lit(L))."
                         ":- query label :: plan; from :: initial; maxstep: lit(2)."),
                     CPLUSC_OK);
    assert_int_equal(add(spec, "more.mu", "soon += lit(1) or diam(-[], soon). verify([soon])."),
                     CPLUSC_OK);
    static const char *const wanted[][2] = {{"own", "fails"},
                                            {"dark", "holds"},
                                            {"idle", "holds"},
                                            {"plan", "solution"},
                                            {"soon", "holds"}};
    assert_int_equal(cplusc_query_count(spec), G_N_ELEMENTS(wanted));
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++) {
        assert_string_equal(cplusc_query_label(spec, i), wanted[i][0]);
        assert_string_equal(verdict_of(spec, i), wanted[i][1]);
    }
    cplusc_result *result = cplusc_check(spec, 1);
    cplusc_spec_remove_questions(spec);
    assert_int_equal(cplusc_query_count(spec), 1);
    assert_non_null(strstr(cplusc_result_text(result), "dark: holds"));
    cplusc_result_free(result);

    g_autoptr(GString) statistics = g_string_new(NULL);
    cplusc_spec_statistics(spec, collect, statistics);
    assert_ptr_equal(strstr(statistics->str, "grounding"), g_strrstr(statistics->str, "grounding"));
    cplusc_spec_free(spec);
}

static void a_text_keeps_its_variables_and_macros(void **state) {
    (void)state;
    cplusc_spec *spec = spec_of(lamps);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(add(spec, "a.q",
                             ":- macros m -> 3. :- variables L, K :: m..m. :- allow unused :: here."
                             ":- property invariant :: -lit(L) & -lit(K)."),
                         CPLUSC_OK);
        assert_int_equal(add(spec, "b.q", ":- property invariant :: -lit(L)."), CPLUSC_OK);
        assert_int_equal(add(spec, "c.q", ":- macros m -> 1. :- property invariant :: -lit(m)."),
                         CPLUSC_OK);
        assert_int_equal(add(spec, "d.q", ":- property invariant :: -lit(K)."), CPLUSC_BAD_INPUT);
        assert_string_equal(verdict_of(spec, 1), "holds");
        assert_string_equal(verdict_of(spec, 2), "fails");
        assert_string_equal(verdict_of(spec, 3), "fails");
        cplusc_spec_remove_questions(spec);
    }
    cplusc_spec_free(spec);
}

static void bad_questions_spoil_nothing(void **state) {
    (void)state;
    static const char *const bad[][2] = {
        {":- property invariant :: lit(1). :- property invariant :: lot(1).",
         "'lot' is not declared"},
        {":- property invariant :: lit(.", "expected a name"},
        {"constraint -lit(1). :- property invariant :: -lit(1).", "would change a spec"},
        {":- fairness lit(1). :- property ctl :: AF(lit(1)).", "would change a spec"},
        {":- maxstep :: 1. :- query 0: lit(1).", "would change a spec"},
        {":- variables lit :: 1..2.", "has no question"},
        {":- include 'missing.q'.", "cannot read"},
    };
    g_autoptr(GString) said = g_string_new(NULL);
    cplusc_spec *spec = spec_of(lamps);
    cplusc_spec_on_diagnostic(spec, collect, said);
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_string_truncate(said, 0);
        assert_int_equal(add(spec, "bad.q", bad[i][0]), CPLUSC_BAD_INPUT);
        assert_non_null(strstr(said->str, bad[i][1]));
    }
    assert_int_equal(cplusc_spec_add_questions(spec, NULL, "", 0), CPLUSC_BAD_INPUT);
    assert_int_equal(cplusc_spec_add_questions(spec, "a.q", NULL, 1), CPLUSC_BAD_INPUT);
    assert_int_equal(add(NULL, "a.q", ""), CPLUSC_BAD_INPUT);
    cplusc_spec_remove_questions(NULL);
    assert_int_equal(cplusc_query_count(spec), 1);
    assert_string_equal(verdict_of(spec, 0), "fails");
    cplusc_spec_free(spec);

    spec = spec_of("caused (");
    assert_int_equal(add(spec, "a.q", ":- query 0: true."), CPLUSC_BAD_INPUT);
    cplusc_spec_remove_questions(spec);
    cplusc_spec_free(spec);
}

static GString *all_results(cplusc_spec *spec) {
    GString *text = g_string_new(NULL);
    assert_int_equal(cplusc_spec_load(spec), CPLUSC_OK);
    for (size_t query = 0; query < cplusc_query_count(spec); query++) {
        cplusc_result *result = cplusc_check(spec, query);
        g_string_append(text, cplusc_result_text(result));
        cplusc_result_free(result);
    }
    cplusc_spec_free(spec);
    return text;
}

static void shipped_questions_get_the_answers_of_a_query_file(void **state) {
    (void)state;
    static const char spec[] = ":- include 'resource-sharing/static.cp'.";
    g_autofree char *path =
        g_build_filename(cplusc_shipped_specs(), "resource-sharing", "static.q", NULL);
    cplusc_spec *early = spec_of(spec);
    cplusc_spec *late = spec_of(spec);
    cplusc_spec_add_file(early, CPLUSC_QUERIES, path);
    assert_int_equal(cplusc_spec_compile(late), CPLUSC_OK);
    assert_int_equal(add(late, "late.q", ":- include 'resource-sharing/static.q'."), CPLUSC_OK);
    g_autoptr(GString) wanted = all_results(early);
    g_autoptr(GString) found = all_results(late);
    assert_non_null(strstr(found->str, "p4_1: holds"));
    assert_string_equal(found->str, wanted->str);
}

static char *text_of(cplusc_spec *spec, size_t query) {
    cplusc_result *result = cplusc_check(spec, query);
    char *text = g_strdup(cplusc_result_text(result));
    cplusc_result_free(result);
    return text;
}

// A prepared spec holds the BDD store, so a call that failed to drop it would wait for ever.
static void prepared_work_changes_no_result(void **state) {
    (void)state;
    cplusc_spec *spec = spec_of(lamps);
    assert_int_equal(
        add(spec, "more.q",
            ":- property ctl :: EF(lit(1) & lit(2)). :- property ctl :: AG(EF(lit(L)))."),
        CPLUSC_OK);
    assert_int_equal(cplusc_spec_set(spec, "engine", "bdd"), CPLUSC_OK);
    for (size_t query = 0; query < cplusc_query_count(spec); query++) {
        g_autofree char *alone = text_of(spec, query);
        assert_int_equal(cplusc_prepare(spec, (size_t[]){1, 2}, 2), CPLUSC_OK);
        g_autofree char *prepared = text_of(spec, query);
        assert_string_equal(prepared, alone);
    }
    assert_int_equal(cplusc_prepare(spec, (size_t[]){1, 2}, 2), CPLUSC_OK);
    assert_int_equal(cplusc_graph(spec, NULL, NULL), CPLUSC_OK);
    cplusc_spec_set_cancelled(spec, true);
    assert_int_equal(cplusc_prepare(spec, (size_t[]){1, 2}, 2), CPLUSC_UNDECIDED);
    cplusc_spec_set_cancelled(spec, false);
    assert_int_equal(cplusc_prepare(spec, (size_t[]){1, 2}, 2), CPLUSC_OK);
    cplusc_spec_free(spec);
    spec = spec_of(lamps);
    assert_int_equal(cplusc_graph(spec, NULL, NULL), CPLUSC_OK);
    cplusc_spec_free(spec);
}

static void cancel_on_progress(size_t length, void *spec) {
    if (length >= 3)
        cplusc_spec_set_cancelled(spec, true);
}

static void a_cancelled_check_says_how_far_it_got(void **state) {
    (void)state;
    cplusc_spec *spec =
        spec_of(":- constants n :: inertialFluent(0..2000); up :: exogenousAction."
                ":- initially n=0. up causes n=n+1 if n<2000. :- property invariant :: n<2000.");
    assert_int_equal(cplusc_spec_set(spec, "engine", "sat"), CPLUSC_OK);
    cplusc_spec_on_progress(spec, cancel_on_progress, spec);
    g_autofree char *text = text_of(spec, 0);
    assert_non_null(strstr(text, "unknown\n      there is no counterexample up to length "));
    cplusc_spec_free(spec);
}

int test_questions(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(added_questions_follow_the_own),
        cmocka_unit_test(prepared_work_changes_no_result),
        cmocka_unit_test(a_cancelled_check_says_how_far_it_got),
        cmocka_unit_test(a_text_keeps_its_variables_and_macros),
        cmocka_unit_test(bad_questions_spoil_nothing),
        cmocka_unit_test(shipped_questions_get_the_answers_of_a_query_file),
    };
    return cmocka_run_group_tests_name("questions", tests, NULL, NULL);
}
