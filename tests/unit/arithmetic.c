#include "unit/units.h"

static Value evaluated(const Reader *reader, const char *text) {
    return term_value(reader->values, parsed(reader, text));
}

static void rounds_as_prolog_does(void **state) {
    static const struct {
        const char *text;
        int64_t value;
    } rows[] = {{"7//2", 3},        {"-7//2", -3},       {"7// -2", -3},   {"-7 mod 2", 1},
                {"7 mod -2", -1},   {"-6 mod 2", 0},     {"-7 rem 2", -1}, {"7 rem -2", 1},
                {"gcd(-12,18)", 6}, {"gcd(0,0)", 0},     {"abs(-4)", 4},   {"min(-1,1)", -1},
                {"max(-1,1)", 1},   {"2-3-4", -5},       {"2+3*4", 14},    {"6/ -3", -2},
                {"1/3+2/3", 1},     {"(7/2)/(1/4)", 14}, {"-(1/2)*4", -2}, {"max(1/2,1/3)*6", 3},
                {"abs(-3/2)*2", 3}};
    (void)state;
    g_autoptr(Pool) pool = pool_new();
    Reader reader = quiet_reader(pool);
    FOR_INDEX (i, G_N_ELEMENTS(rows)) {
        if (evaluated(&reader, rows[i].text) != value_of_integer(rows[i].value))
            fail_msg("%s is not %d", rows[i].text, (int)rows[i].value);
    }
}

static void errors_are_values(void **state) {
    (void)state;
    g_autoptr(Pool) pool = pool_new();
    Reader reader = quiet_reader(pool);
    assert_int_equal(evaluated(&reader, "1/0"), VALUE_ZERO_DIVISOR);
    assert_int_equal(evaluated(&reader, "0*(1//0)"), VALUE_ZERO_DIVISOR);
    assert_int_equal(evaluated(&reader, "1 mod 0"), VALUE_ZERO_DIVISOR);
    assert_int_equal(evaluated(&reader, "1 rem 0"), VALUE_ZERO_DIVISOR);
    assert_int_equal(evaluated(&reader, "9007199254740992+1"), VALUE_OVERFLOW);
    assert_int_equal(evaluated(&reader, "4294967296*4294967296"), VALUE_OVERFLOW);
    assert_int_equal(evaluated(&reader, "hall+1"), VALUE_NOT_A_NUMBER);
    assert_int_equal(evaluated(&reader, "(1/2) mod 2"), VALUE_NOT_A_NUMBER);
    assert_int_equal(evaluated(&reader, "none+1"), VALUE_UNDEFINED);
}

static void terms_have_the_standard_order(void **state) {
    static const char *const rising[] = {"-2",  "-1/2", "1/3",  "1/2",  "9",      "10",    "abe",
                                         "zed", "f(9)", "f(a)", "g(1)", "a(1,2)", "a(2,1)"};
    (void)state;
    g_autoptr(Pool) pool = pool_new();
    Reader reader = quiet_reader(pool);
    FOR_INDEX (i, G_N_ELEMENTS(rising)) {
        FOR_INDEX (j, G_N_ELEMENTS(rising))
            assert_int_equal(relation_apply(reader.values, RELATION_BEFORE,
                                            evaluated(&reader, rising[i]),
                                            evaluated(&reader, rising[j])),
                             i < j ? VALUE_TRUE : VALUE_FALSE);
    }
}

static void a_number_is_not_comparable_with_a_name(void **state) {
    (void)state;
    g_autoptr(Pool) pool = pool_new();
    Reader reader = quiet_reader(pool);
    Value one = value_of_integer(1);
    assert_int_equal(relation_apply(reader.values, RELATION_LESS, one, VALUE_NONE), VALUE_FALSE);
    assert_int_equal(relation_apply(reader.values, RELATION_AT_MOST, VALUE_NONE, one), VALUE_FALSE);
    assert_int_equal(relation_apply(reader.values, RELATION_LESS, one, evaluated(&reader, "hall")),
                     VALUE_NOT_A_NUMBER);
}

int test_arithmetic(void) {
    const struct CMUnitTest arithmetic[] = {
        cmocka_unit_test(rounds_as_prolog_does), cmocka_unit_test(errors_are_values),
        cmocka_unit_test(terms_have_the_standard_order),
        cmocka_unit_test(a_number_is_not_comparable_with_a_name)};
    return cmocka_run_group_tests(arithmetic, NULL, NULL);
}
