#include "unit/units.h"

#include "theory/ground/cases.h"

enum { SEEDS = 200, MOST_ADDENDS = 6 };

// Addend i is `amounts[i]` if input i is true, else 0. Under every input, exactly one case of the
// sum must be true, and it must have the right value.
static void check_sum(const int *amounts, uint32_t count, int64_t cap) {
    g_autoptr(Pool) pool = pool_new();
    Circuit *circuit = circuit_new(pool);
    GArray *stack = pool_array(pool, sizeof(Case));
    GArray *addends = pool_array(pool, sizeof(Cases));
    FOR_INDEX (i, count) {
        Cases addend = {stack->len, 2};
        Lit larger = lit_flip(circuit_input(circuit, i, 0), amounts[i] < 0);
        cases_push(stack, value_of_integer(MIN(amounts[i], 0)), lit_not(larger));
        cases_push(stack, value_of_integer(MAX(amounts[i], 0)), larger);
        g_array_append_val(addends, addend);
    }
    Cases sum = cases_sum(circuit, stack, addends, cap, NULL);
    FOR_INDEX (inputs, 1U << count) {
        int64_t total = 0;
        FOR_INDEX (i, count)
            total += inputs >> i & 1 ? amounts[i] : 0;
        uint32_t true_cases = 0;
        FOR_INDEX (i, sum.count) {
            Case one = case_at(stack, sum, i);
            bool holds = lit_value(circuit, one.when, inputs);
            true_cases += holds;
            assert_int_equal(holds, value_integer(one.value) == MIN(total, cap));
        }
        assert_int_equal(true_cases, 1);
    }
}

static void counts_up_to_a_cap(void **state) {
    static const int ones[] = {1, 1, 1, 1, 1, 1, 1};
    (void)state;
    FOR_INDEX (count, G_N_ELEMENTS(ones) + 1) {
        for (int64_t cap = 1; cap <= count + 1; cap++)
            check_sum(ones, count, cap);
    }
}

static void adds_amounts_with_gaps_and_signs(void **state) {
    (void)state;
    FOR_INDEX (seed, SEEDS) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        int amounts[MOST_ADDENDS];
        FOR_INDEX (i, MOST_ADDENDS)
            amounts[i] = g_rand_int_range(random, 1, 6) * (g_rand_boolean(random) ? 1 : -1);
        check_sum(amounts, 1 + seed % MOST_ADDENDS, INT64_MAX);
    }
}

int test_totalizer(void) {
    const struct CMUnitTest totalizer[] = {cmocka_unit_test(counts_up_to_a_cap),
                                           cmocka_unit_test(adds_amounts_with_gaps_and_signs)};
    return cmocka_run_group_tests(totalizer, NULL, NULL);
}
