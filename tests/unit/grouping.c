#include "unit/units.h"

#include "report/common.h"

// `grid` has a row for each first argument of p(1..3,1..6), with a # for each constant to group.
static void check_grouping(const char *grid, const char *expected) {
    g_autoptr(Pool) pool = pool_new();
    Reader reader = quiet_reader(pool);
    Signature *signature = signature_new(&reader, false);
    Sort *rows = sort_new(pool, "row", NO_SPAN);
    Sort *columns = sort_new(pool, "column", NO_SPAN);
    for (int member = 1; member <= 6; member++) {
        sort_add(rows, value_of_integer(MIN(member, 3)));
        sort_add(columns, value_of_integer(member));
    }
    const Family *family =
        signature_declare(signature, parsed(&reader, "p(row,column)"), KIND_RIGID,
                          (const Sort *[]){rows, columns}, signature->boolean);
    g_autoptr(GArray) constants = ARRAY_OF(Ground);
    FOR_INDEX (i, family->constants->len) {
        Ground constant = ground_at(signature, indices_at(family->constants, i));
        if (grid[i + i / 6] == '#')
            g_array_append_val(constants, constant);
    }
    g_autoptr(GPtrArray) texts = group_constants(signature, constants);
    list_add(texts, NULL);
    g_autofree char *joined = g_strjoinv(" ", (char **)texts->pdata);
    assert_string_equal(joined, expected);
}

static void a_handful_is_written_out(void **state) {
    (void)state;
    check_grouping("##.... ...... .....#", "p(1,1) p(1,2) p(3,6)");
}

static void a_product_is_one_text(void **state) {
    (void)state;
    check_grouping("###### ###### ######", "p({1,2,3},{1..6})");
    check_grouping("#.#### ...... #.####", "p({1,3},{1,3..6})");
}

static void a_hole_is_never_covered(void **state) {
    (void)state;
    check_grouping("###### ###.## ######", "p({1,3},{1..6}) p(2,{1,2,3,5,6})");
}

int test_grouping(void) {
    const struct CMUnitTest grouping[] = {cmocka_unit_test(a_handful_is_written_out),
                                          cmocka_unit_test(a_product_is_one_text),
                                          cmocka_unit_test(a_hole_is_never_covered)};
    return cmocka_run_group_tests(grouping, NULL, NULL);
}
