#include "unit/units.h"

#include "base/components.h"

enum { VERTICES = 8, SEEDS = 300, LONG_CHAIN = 300000 };

typedef bool Reach[VERTICES][VERTICES];

static void close_transitively(Reach reaches) {
    FOR_INDEX (via, VERTICES) {
        reaches[via][via] = true;
        FOR_INDEX (from, VERTICES) {
            FOR_INDEX (to, VERTICES)
                reaches[from][to] |= reaches[from][via] && reaches[via][to];
        }
    }
}

static void check_against(Components found, Reach reaches) {
    uint32_t seen = 0;
    FOR_INDEX (i, VERTICES) {
        uint32_t vertex = found.order[i];
        bool cyclic = false;
        seen |= 1U << vertex;
        FOR_INDEX (j, VERTICES) {
            uint32_t other = found.order[j];
            bool together = reaches[vertex][other] && reaches[other][vertex];
            cyclic |= together && i != j;
            assert_int_equal(found.component[vertex] == found.component[other], together);
            assert_true(together || !reaches[vertex][other] || j < i);
            assert_true(!together || j < components_end(found, i, VERTICES));
        }
        assert_int_equal(found.cyclic[vertex], cyclic);
    }
    assert_int_equal(seen, (1U << VERTICES) - 1);
}

static void agree_with_the_transitive_closure(void **state) {
    (void)state;
    FOR_INDEX (seed, SEEDS) {
        g_autoptr(Pool) pool = pool_new();
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        GArray *edges = pool_array(pool, sizeof(Edge));
        Reach reaches = {{false}};
        FOR_INDEX (i, seed % (3 * VERTICES)) {
            uint32_t from = g_rand_int(random) % VERTICES;
            uint32_t to = g_rand_int(random) % VERTICES;
            edges_add(edges, from, to);
            reaches[from][to] = true;
        }
        close_transitively(reaches);
        check_against(components_find(pool, VERTICES, edges), reaches);
    }
}

static void a_long_chain_needs_no_deep_stack(void **state) {
    (void)state;
    g_autoptr(Pool) pool = pool_new();
    GArray *edges = pool_array(pool, sizeof(Edge));
    FOR_INDEX (vertex, LONG_CHAIN)
        edges_add(edges, vertex, vertex + 1);
    Components found = components_find(pool, LONG_CHAIN + 1, edges);
    assert_int_equal(found.order[0], LONG_CHAIN);
    assert_int_equal(found.order[LONG_CHAIN], 0);
}

int test_components(void) {
    const struct CMUnitTest components[] = {cmocka_unit_test(agree_with_the_transitive_closure),
                                            cmocka_unit_test(a_long_chain_needs_no_deep_stack)};
    return cmocka_run_group_tests(components, NULL, NULL);
}
