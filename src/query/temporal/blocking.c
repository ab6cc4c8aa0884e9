#include "query/temporal/blocking.h"

#include "query/symmetry.h"

// The work for one family of actions grows with system_size. All of them get a part of the limit.
enum { LEAST_WORK = 5000000, WORK_PER_UNIT = 400, LIMIT_SHARE = 3 };

struct Blocking {
    Pool *pool;
    Unrolling *step;
    Work work;
    const StateOrder *order; // NULL until it is needed
};

Blocking *blocking_new(Pool *pool, Unrolling *step) {
    Work work = work_allowed(step->system->theory->limits);
    work.allowance /= LIMIT_SHARE;
    return POOL_INIT(pool, Blocking, pool, step, work, NULL);
}

static bool is_impossible(Blocking *blocking, Lit condition) {
    uint64_t size = system_size(blocking->step->system);
    if (!work_spend(&blocking->work, size))
        return false;
    Work own = {.allowance = MIN(LEAST_WORK + WORK_PER_UNIT * size,
                                 blocking->work.allowance - blocking->work.spent)};
    Outcome outcome = unrolling_solve_once(blocking->step, condition, &own);
    work_spend(&blocking->work, own.spent);
    return outcome == OUTCOME_NONE;
}

// The states that stand for all. Without an order, a proof about a queue goes through its
// permutations. The laws are symmetric, but how their constraints were divided need not be.
static Lit representative_states(Blocking *blocking, const Division *division) {
    const System *system = blocking->step->system;
    if (!blocking->order)
        blocking->order = state_order_new(blocking->pool, system);
    Lit kept = division_constraints(division);
    FOR_EACH (Fold, permutation, blocking->order->generators) {
        if (!is_impossible(blocking,
                           circuit_and(system->circuit, kept,
                                       lit_not(circuit_other_conjuncts(
                                           system->circuit, fold_lit(permutation, kept), kept)))))
            return LIT_TRUE;
    }
    return blocking->order->is_sorted;
}

bool drop_blocked(Blocking *blocking, const Division *division, GPtrArray *families) {
    Circuit *circuit = blocking->step->system->circuit;
    Lit states = representative_states(blocking, division);
    g_autoptr(GArray) none = indices_new();
    if (!is_impossible(blocking, circuit_and(circuit, states, division_blocked(division, none))))
        return false;
    for (uint32_t i = families->len; i-- > 0;) {
        if (!is_impossible(blocking, circuit_and(circuit, states,
                                                 division_blocked(division, families->pdata[i]))))
            g_ptr_array_remove_index(families, i);
    }
    return true;
}
