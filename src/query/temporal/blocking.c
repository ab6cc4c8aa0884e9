#include "query/temporal/blocking.h"

#include "query/symmetry.h"

// The work for one family of actions grows with system_size. All of them get a part of the limit.
enum { LEAST_WORK = 5000000, WORK_PER_UNIT = 400, LIMIT_SHARE = 3 };

struct Blocking {
    Pool *pool;
    Unrolling *step;
    Solver solver;
    Work work;
    const StateOrder *order; // NULL until it is needed
    Lit later_state;         // then the essential constraints on states, at step 1
};

Blocking *blocking_new(Pool *pool, Unrolling *step, Solver solver) {
    Work work = work_allowed(step->system->theory->limits);
    work.allowance /= LIMIT_SHARE;
    return POOL_INIT(pool, Blocking, pool, step, solver, work, NULL, NO_LIT);
}

// For one call, which is also charged a pass over the circuit.
static Work work_of_call(Blocking *blocking) {
    uint64_t size = system_size(blocking->step->system);
    Work *all = &blocking->work;
    return work_spend(all, size) ? (Work){.allowance = MIN(LEAST_WORK + WORK_PER_UNIT * size,
                                                           all->allowance - all->spent)}
                                 : (Work){.stopped = true};
}

static bool is_impossible(Blocking *blocking, Lit condition) {
    Work own = work_of_call(blocking);
    Outcome outcome =
        own.stopped ? OUTCOME_UNKNOWN : unrolling_solve_once(blocking->step, condition, &own);
    work_spend(&blocking->work, own.spent);
    return outcome == OUTCOME_NONE;
}

// The states that stand for all in a proof from `assumed`. Without an order, a proof about a queue
// goes through its permutations. The laws are symmetric, but a choice among their constraints need
// not be.
static Lit representative_states(Blocking *blocking, Lit assumed) {
    Circuit *circuit = blocking->step->system->circuit;
    FOR_EACH (Fold, permutation, blocking->order->generators) {
        Lit image = circuit_other_conjuncts(circuit, fold_lit(permutation, assumed), assumed);
        if (!is_impossible(blocking, circuit_and(circuit, assumed, lit_not(image))))
            return LIT_TRUE;
    }
    return blocking->order->is_sorted;
}

// A redundant constraint would be proved anew for each family of actions. The next state need not
// be sorted, so what suffices in sorted states does so there only if it is symmetric.
static Lit later_state(Blocking *blocking) {
    const System *system = blocking->step->system;
    Shifter *shifter = blocking->step->shifter;
    Lit small = small_constraints(system);
    Lit among = representative_states(blocking, shift(shifter, small, 1));
    Work own = work_of_call(blocking);
    Lit essential = essential_constraints(system, small, among, blocking->solver, &own);
    work_spend(&blocking->work, own.spent);
    bool suffices = among == LIT_TRUE || essential == small ||
                    representative_states(blocking, shift(shifter, essential, 1)) == among;
    return shift(shifter, suffices ? essential : system->state, 1);
}

static bool is_never_blocked(Blocking *blocking, const Division *division, Lit states,
                             const GArray *actions) {
    return is_impossible(blocking,
                         circuit_and(blocking->step->system->circuit, states,
                                     division_blocked(division, actions, blocking->later_state)));
}

bool drop_blocked(Blocking *blocking, const Division *division, GPtrArray *families) {
    if (!blocking->order) {
        blocking->order = state_order_new(blocking->pool, blocking->step->system);
        blocking->later_state = later_state(blocking);
    }
    Lit states = representative_states(blocking, division_constraints(division));
    g_autoptr(GArray) none = indices_new();
    if (!is_never_blocked(blocking, division, states, none))
        return false;
    for (uint32_t i = families->len; i-- > 0;) {
        if (!is_never_blocked(blocking, division, states, families->pdata[i]))
            g_ptr_array_remove_index(families, i);
    }
    return true;
}
