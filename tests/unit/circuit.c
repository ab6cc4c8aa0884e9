#include "unit/units.h"

enum { INPUTS = 5, ROWS = 1 << INPUTS, GATES = 14, SEEDS = 300 };

// A literal, with its truth table as worked out without the circuit.
typedef struct {
    Lit lit;
    uint32_t table;
} Known;

static void equal_gates_are_one_node(void **state) {
    (void)state;
    g_autoptr(Pool) pool = pool_new();
    Circuit *circuit = circuit_new(pool);
    Lit p = circuit_input(circuit, 0, 0);
    Lit q = circuit_input(circuit, 1, 0);
    assert_int_equal(circuit_input(circuit, 0, 0), p);
    assert_int_not_equal(circuit_input(circuit, 0, 1), p);
    assert_int_equal(circuit_and(circuit, p, q), circuit_and(circuit, q, p));
    assert_int_equal(circuit_and(circuit, p, p), p);
    assert_int_equal(circuit_and(circuit, p, LIT_TRUE), p);
    assert_int_equal(circuit_and(circuit, p, lit_not(p)), LIT_FALSE);
    assert_int_equal(circuit_iff(circuit, p, p), LIT_TRUE);
}

static void truncating_forgets_only_the_newer_gates(void **state) {
    (void)state;
    g_autoptr(Pool) pool = pool_new();
    Circuit *circuit = circuit_new(pool);
    Lit p = circuit_input(circuit, 0, 0);
    Lit q = circuit_input(circuit, 1, 0);
    Lit both = circuit_and(circuit, p, q);
    uint32_t size = circuit_size(circuit);
    circuit_or(circuit, p, q);
    FOR_INDEX (step, 5000) // enough to make the table grow
        circuit_and(circuit, p, circuit_input(circuit, 2, step));
    circuit_truncate(circuit, size);
    assert_int_equal(circuit_and(circuit, p, q), both);
    assert_int_equal(circuit_size(circuit), size);
    assert_int_equal(lit_node(circuit_or(circuit, p, q)), size);
}

static Known random_gate(Circuit *circuit, GRand *random, const Known *known, int count) {
    uint32_t all = UINT32_MAX;
    uint32_t some = 0;
    uint32_t several = 0;
    uint32_t opened = gate_open(circuit);
    for (int operands = g_rand_int_range(random, 0, 5); operands > 0; operands--) {
        Known operand = known[g_rand_int_range(random, 0, count)];
        if (g_rand_boolean(random))
            operand = (Known){lit_not(operand.lit), ~operand.table};
        gate_add(circuit, operand.lit);
        all &= operand.table;
        several |= some & operand.table;
        some |= operand.table;
    }
    switch (g_rand_int_range(random, 0, 3)) {
    case 0:
        return (Known){gate_close_and(circuit, opened), all};
    case 1:
        return (Known){gate_close_or(circuit, opened), some};
    default:
        return (Known){gate_close_at_most_one(circuit, opened), ~several};
    }
}

// Repeated, opposite and constant operands are all likely.
static void simplifying_keeps_the_truth_table(void **state) {
    (void)state;
    FOR_INDEX (seed, SEEDS) {
        g_autoptr(Pool) pool = pool_new();
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Circuit *circuit = circuit_new(pool);
        Known known[INPUTS + GATES] = {{0}};
        FOR_INDEX (input, INPUTS) {
            known[input].lit = circuit_input(circuit, input, 0);
            FOR_INDEX (row, ROWS)
                known[input].table |= (row >> input & 1) << row;
        }
        for (int i = INPUTS; i < INPUTS + GATES; i++) {
            known[i] = random_gate(circuit, random, known, i);
            Lit same = circuit_iff(circuit, known[i].lit, known[i - 1].lit);
            FOR_INDEX (row, ROWS) {
                assert_int_equal(lit_value(circuit, known[i].lit, row), known[i].table >> row & 1);
                assert_int_equal(lit_value(circuit, same, row),
                                 ~(known[i].table ^ known[i - 1].table) >> row & 1);
            }
        }
    }
}

int test_circuit(void) {
    const struct CMUnitTest circuit[] = {cmocka_unit_test(equal_gates_are_one_node),
                                         cmocka_unit_test(truncating_forgets_only_the_newer_gates),
                                         cmocka_unit_test(simplifying_keeps_the_truth_table)};
    return cmocka_run_group_tests(circuit, NULL, NULL);
}
