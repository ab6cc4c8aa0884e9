// What an SMV export means must be what `check` says.
#include "cplusc.h"
#include "smv.h"
#include "support/testing.h"

#include <string.h>

static void collect(const char *text, size_t length, void *out) {
    g_string_append_len(out, text, (gssize)length);
}

static cplusc_spec *spec_of(const char *text) {
    cplusc_spec *spec = cplusc_spec_new();
    cplusc_spec_add_text(spec, CPLUSC_SPEC, "text.cp", text, strlen(text));
    if (cplusc_spec_compile(spec) != CPLUSC_OK)
        fail_msg("this does not compile:\n%s", text);
    return spec;
}

// `appended` follows the export, as a user's own specification would.
static SmvVerdict judge_export(cplusc_spec *spec, size_t query, const char *appended, bool *loops) {
    g_autoptr(GString) text = g_string_new(NULL);
    cplusc_spec_set(spec, "format", "smv");
    assert_int_equal(cplusc_export(spec, query, collect, text), CPLUSC_OK);
    cplusc_spec_set(spec, "format", "text");
    Smv smv = smv_parse(g_string_append(text, appended)->str);
    SmvVerdict verdict = smv_check(&smv);
    smv_clear(&smv);
    if (loops)
        *loops = strstr(text->str, "dead end") != NULL;
    return verdict;
}

// Each property's label is its right verdict.
static void expect_labels(const char *text) {
    cplusc_spec *spec = spec_of(text);
    assert_true(cplusc_query_count(spec) > 0);
    for (size_t query = 0; query < cplusc_query_count(spec); query++) {
        if (!g_str_equal(judge_export(spec, query, "", NULL).holds ? "holds" : "fails",
                         cplusc_query_label(spec, query)))
            fail_msg("property %zu is wrong in SMV:\n%s", query, text);
    }
    cplusc_spec_free(spec);
}

#define COUNTER                                                                                    \
    ":- constants n :: inertialFluent(0..2); up :: exogenousAction. :- initially n=0. up causes "  \
    "n=n+1. always n\\=2."

static void a_dead_end_loops(void **state) {
    (void)state;
    expect_labels(COUNTER
                  ":- property label :: fails; ctl :: AG(n\\=2)."
                  ":- property label :: holds; ctl :: EF(EG(n=2))."
                  ":- property label :: fails; ctl :: AG(diam(true,true))."
                  ":- property label :: holds; ctl :: AG(n=2 ->> box(true,false) & EX(n=2))."
                  ":- property label :: fails; invariant :: n\\=2.");
    cplusc_spec *spec = spec_of(COUNTER);
    SmvVerdict verdict =
        judge_export(spec, CPLUSC_NO_QUERY, "DEFINE top := c_n = 2; CTLSPEC AG !top", NULL);
    assert_true(verdict.is_total && !verdict.holds);
    cplusc_spec_free(spec);
}

static void no_action_occurs_in_the_loop(void **state) {
    (void)state;
    static const char *const demands[][2] = {
        {"w=0", "fails"},  {"w=1", "holds"},   {"-a", "fails"},        {"a", "holds"},
        {"idle", "holds"}, {"-idle", "fails"}, {"size=none", "fails"}, {"size=1", "holds"}};
    for (size_t i = 0; i < G_N_ELEMENTS(demands); i++) {
        g_autofree char *text = g_strdup_printf(
            ":- constants dead :: inertialFluent; a, jam :: exogenousAction; idle :: action;"
            "w :: additiveAction(0..3); size :: attribute(1..2) of a. "
            "a increments w by 1. caused idle if -a. default -idle. jam causes dead. always -dead."
            ":- initially -dead. :- fairness %s. :- property label :: %s; ctl :: AG(-dead).",
            demands[i][0], demands[i][1]);
        expect_labels(text);
    }
}

static void box_and_diam_see_only_fair_successors(void **state) {
    (void)state;
    expect_labels(":- constants stuck :: inertialFluent; jam :: exogenousAction. jam causes stuck."
                  ":- fairness -stuck."
                  ":- property label :: holds; ctl :: -stuck."
                  ":- property label :: fails; ctl :: diam(true,stuck)."
                  ":- property label :: holds; ctl :: box(jam,false) & diam(-jam,true).");
}

static void ltl_reads_the_actions_that_leave_a_state(void **state) {
    (void)state;
    expect_labels(COUNTER
                  ":- constants idle :: action. caused idle if -up. default -idle."
                  ":- property label :: holds; ltl :: G(n=0 & up ->> X(n=1))."
                  ":- property label :: fails; ltl :: G(n=0 & X(up) ->> X(n=1))."
                  ":- property label :: holds; ltl :: G(n=2 ->> -up & -idle & O(up) & -Y(idle))."
                  ":- property label :: fails; ltl :: G(up ++ idle)."
                  ":- property label :: holds; ltl :: W(n=0, n=1) & -Y(true)."
                  ":- property label :: fails; ltl :: U(n=0, n=1)."
                  ":- property label :: holds; ltl :: G(n>0 & 2//n=1 & X(true) ->> G(n=2)).");
}

static void strong_fairness_is_compassion(void **state) {
    (void)state;
    static const char *const demands[][2] = {{"take if free", "holds"}, {"free ->> take", "fails"}};
    for (size_t i = 0; i < G_N_ELEMENTS(demands); i++) {
        g_autofree char *text =
            g_strdup_printf(":- constants free :: simpleFluent; take :: exogenousAction. "
                            "caused free after -free. caused -free after free. "
                            ":- fairness %s. :- property label :: %s; ltl :: G(F(take)).",
                            demands[i][0], demands[i][1]);
        expect_labels(text);
    }
}

static void names_are_distinct_and_no_keywords(void **state) {
    (void)state;
    expect_labels(
        ":- sorts s; t. :- objects a, b :: t; g(t), g(t,t), h(t) :: u. :- sorts u."
        ":- objects 'a,b', 'a(b', 'a$b', 'a#2cb', 'a)', a, 'TRUE', next, true, '1', 1, -1, 'a--b', "
        "'é', "
        "2147483647, -2147483647, f(t,t), 'f(a,b)', k(u), k(t,u), c, g1 :: s."
        ":- constants c0 :: inertialFluent(s); 'p,q', 'p(q', init, taken0 :: inertialFluent."
        ":- initially c0='a,b' & 'p,q' & -'p(q' & init & taken0."
        ":- property label :: holds; ctl :: box(true, c0\\='a(b' & 'p,q')."
        ":- property label :: fails; invariant :: c0='a(b' ++ 'p(q'.");
}

#define PICK(dice, choices) (choices)[g_rand_int_range(dice, 0, G_N_ELEMENTS(choices))]

static const char *const conditions[] = {"p",    "-p",    "n=0", "n\\=1", "n=2",
                                         "high", "-high", "r",   "true"};
static const char *const actions[] = {"a",     "-a",     "b",     "a & -b", "idle",
                                      "-idle", "size=1", "a & p", "true"};

static void append_formula(GString *out, GRand *dice, int depth) {
    // `#` is a formula, and `@` an action formula.
    static const char *const shapes[] = {
        "AX(#)",   "EX(#)", "AF(#)",    "EF(#)",     "AG(#)",       "EG(#)",     "AU(#,#)",
        "EU(#,#)", "-(#)",  "(# ++ #)", "(# <-> #)", "(n=N ->> #)", "diam(@,#)", "box(@,#)"};
    for (const char *at = depth ? PICK(dice, shapes) : PICK(dice, conditions); *at; at++) {
        if (*at == '#')
            append_formula(out, dice, depth - 1);
        else if (*at == '@')
            g_string_append(out, PICK(dice, actions));
        else
            g_string_append_c(out, *at);
    }
}

static const char *random_step_formula(GRand *dice) {
    return g_rand_boolean(dice) ? PICK(dice, actions) : PICK(dice, conditions);
}

static void append_linear_formula(GString *out, GRand *dice, int depth) {
    static const char *const shapes[] = {
        "X(#)", "F(#)", "G(#)",   "G(#)", "G(F(#))",  "U(#,#)",    "R(#,#)",      "W(#,#)",
        "Y(#)", "O(#)", "S(#,#)", "H(#)", "(# ++ #)", "(# <-> #)", "(n=N ->> #)", "-(#)"};
    for (const char *at = depth ? PICK(dice, shapes) : random_step_formula(dice); *at; at++) {
        if (*at == '#')
            append_linear_formula(out, dice, depth - 1);
        else
            g_string_append_c(out, *at);
    }
}

// Only LTL can have strong fairness in SMV.
static GString *random_description(GRand *dice, bool is_linear) {
    static const char *const laws[] = {
        "a causes p",         "b causes -p",     "a causes n=n+1",   "b may cause n=0",
        "b causes n=size",    "nonexecutable a", "nonexecutable -a", "nonexecutable -b & -a",
        "nonexecutable true", "a causes n=2"};
    GString *text = g_string_new(
        ":- variables N :: 0..2. :- constants p :: inertialFluent; n :: inertialFluent(0..2); high "
        ":: sdFluent; r :: boolean;\n"
        "a, b :: exogenousAction; idle :: action; size :: attribute(1..2) of b.\n"
        "exogenous r. caused high iff n=2 ++ n=1 & p. caused idle if -a & -b. default -idle.\n");
    for (int i = 0; i < 5; i++) {
        const char *law = PICK(dice, laws);
        g_string_append_printf(text, "%s if %s.\n", law, PICK(dice, conditions));
    }
    g_string_append_printf(text, ":- initially n=0 & %s.\n", g_rand_boolean(dice) ? "p" : "-p & r");
    int constraints = g_rand_int_range(dice, -1, 3);
    for (int i = 0; i < constraints; i++) {
        g_string_append_printf(text, ":- fairness %s", random_step_formula(dice));
        if (is_linear && g_rand_boolean(dice))
            g_string_append_printf(text, " if %s", random_step_formula(dice));
        g_string_append(text, ".\n");
    }
    for (int i = 0; i < 3; i++) {
        g_string_append_printf(text, ":- property %s :: ", is_linear ? "ltl" : "ctl");
        (is_linear ? append_linear_formula : append_formula)(text, dice, 2);
        g_string_append(text, ".\n");
    }
    g_string_append_printf(text, ":- property invariant :: %s.\n", PICK(dice, conditions));
    return text;
}

static void compare_with_check(bool is_linear) {
    const char *wish = g_getenv("CPLUSC_SEEDS");
    guint32 seeds = wish ? (guint32)g_ascii_strtoull(wish, NULL, 10) : 150;
    unsigned met[2][2] = {0}; // by whether there is a dead end, and by verdict
    for (guint32 seed = 0; seed < seeds; seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autoptr(GString) text = random_description(dice, is_linear);
        cplusc_spec *spec = spec_of(text->str);
        for (size_t query = 0; query < cplusc_query_count(spec); query++) {
            cplusc_result *result = cplusc_check(spec, query);
            const char *verdict = cplusc_result_verdict(result);
            bool loops = false;
            bool holds = judge_export(spec, query, "", &loops).holds;
            assert_string_not_equal(verdict, "unknown");
            if (holds == g_str_equal(verdict, "fails"))
                fail_msg("seed %u: SMV differs from '%s' on property %zu of\n%s", seed, verdict,
                         query, text->str);
            met[loops][holds]++;
            cplusc_result_free(result);
        }
        cplusc_spec_free(spec);
    }
    for (int i = 0; i < 4; i++)
        assert_true(met[i / 2][i % 2] > seeds / 10);
}

static void random_ctl_gets_the_verdict_of_check(void **state) {
    (void)state;
    compare_with_check(false);
}

static void random_ltl_gets_the_verdict_of_check(void **state) {
    (void)state;
    compare_with_check(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dead_end_loops),
        cmocka_unit_test(no_action_occurs_in_the_loop),
        cmocka_unit_test(box_and_diam_see_only_fair_successors),
        cmocka_unit_test(ltl_reads_the_actions_that_leave_a_state),
        cmocka_unit_test(strong_fairness_is_compassion),
        cmocka_unit_test(names_are_distinct_and_no_keywords),
        cmocka_unit_test(random_ctl_gets_the_verdict_of_check),
        cmocka_unit_test(random_ltl_gets_the_verdict_of_check),
    };
    return cmocka_run_group_tests_name("smv", tests, NULL, NULL);
}
