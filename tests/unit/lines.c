#include "unit/units.h"

#include "run/narrative/line.h"

static Line split(const char *text) {
    return line_split(text, (uint32_t)strlen(text));
}

static void a_stamp_is_cut_from_its_statement(void **state) {
    static const struct {
        const char *text;
        int64_t time;
        const char *statement;
    } rows[] = {
        {"5 go(a)", 5, "go(a)"},
        {"5\tgo(a)  % why", 5, "go(a)"},
        {"5: go(a), b", 5, "go(a), b"},
        {"5;go(a);;", 5, "go(a)"},
        {"| 5 | go(a) |", 5, "go(a)"},
        {"5,\"go(a,b)\"", 5, "go(a,b)"},
        {"\"5\",\"go(a,b)\",\"\"", 5, "go(a,b)"},
        {"-5 say('9% off')", -5, "say('9% off')"},
        {"090", 90, ""},
    };
    (void)state;
    FOR_INDEX (i, G_N_ELEMENTS(rows)) {
        Line line = split(rows[i].text);
        g_autofree char *statement = g_strndup(rows[i].text + line.start, line.end - line.start);
        assert_int_equal(line.kind, LINE_STATEMENT);
        assert_true(line.stamped);
        assert_int_equal(line.time, rows[i].time);
        assert_string_equal(statement, rows[i].statement);
    }
}

static void other_lines_are_told_apart(void **state) {
    static const struct {
        const char *text;
        LineKind kind;
    } rows[] = {
        {"", LINE_BLANK},
        {"  % 5 go", LINE_BLANK},
        {",,", LINE_BLANK},
        {"TIME\taction", LINE_HEADING},
        {"\"Time\",\"Action\"", LINE_HEADING},
        {"initially p", LINE_STATEMENT},
        {"5.5 go", LINE_FAULTY},
        {"5go", LINE_FAULTY},
        {"5,\"go", LINE_FAULTY},
        {"5,\"go\",\"stop\"", LINE_FAULTY},
        {"99999999999999999999 go", LINE_FAULTY},
    };
    (void)state;
    FOR_INDEX (i, G_N_ELEMENTS(rows)) {
        if (split(rows[i].text).kind != rows[i].kind)
            fail_msg("'%s' is taken for a line of another kind", rows[i].text);
    }
    assert_int_equal(line_split("5 go\0stop", 9).kind, LINE_FAULTY);
}

int test_lines(void) {
    const struct CMUnitTest lines[] = {cmocka_unit_test(a_stamp_is_cut_from_its_statement),
                                       cmocka_unit_test(other_lines_are_told_apart)};
    return cmocka_run_group_tests(lines, NULL, NULL);
}
