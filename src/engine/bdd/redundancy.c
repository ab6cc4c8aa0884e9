#include "engine/bdd/redundancy.h"

#include "engine/sat.h"

enum {
    LARGEST_NARROW = 48,
    MOST_TESTED = 64,
    MOST_MISSES = 6,
    TESTING_WORK = 500000,
    KEEPING_WORK = 10000000
};

Lit essential_state(const System *system, Solver solver, Work *work) {
    g_autoptr(Pool) scratch = pool_new();
    GArray *conjuncts = pool_array(scratch, sizeof(Lit));
    GArray *kept = pool_array(scratch, sizeof(Lit));
    GArray *wide = pool_array(scratch, sizeof(Lit));
    Fold *cone = cone_new(scratch, system->circuit);
    circuit_add_conjuncts(system->circuit, system->state, conjuncts);
    FOR_INDEX (i, conjuncts->len) {
        fold_reset(cone);
        if (wide->len < MOST_TESTED)
            fold_node(cone, lit_node(indices_at(conjuncts, i)));
        indices_add(cone->visited->len > LARGEST_NARROW ? wide : kept, indices_at(conjuncts, i));
    }
    if (wide->len == 0)
        return system->state;
    System narrow = *system;
    narrow.state = circuit_all(system->circuit, kept);
    Encoder *encoder = unrolling_new(scratch, &narrow, solver)->encoder;
    Work own = {.allowance = TESTING_WORK};
    uint32_t misses = 0;
    FOR_INDEX (i, wide->len) {
        if (misses < MOST_MISSES)
            sat_assume(encoder->sat, lit_not(encode(encoder, indices_at(wide, i))));
        bool implied = misses < MOST_MISSES && sat_solve(encoder->sat, &own) == OUTCOME_NONE;
        misses = implied ? 0 : misses + 1;
        if (!implied)
            indices_add(kept, indices_at(wide, i));
    }
    work_spend(work, own.spent);
    return circuit_all(system->circuit, kept);
}

Lit unkept_state(const System *system, Solver solver, Work *work) {
    g_autoptr(Pool) scratch = pool_new();
    GArray *conjuncts = pool_array(scratch, sizeof(Lit));
    GArray *unkept = pool_array(scratch, sizeof(Lit));
    circuit_add_conjuncts(system->circuit, system->state, conjuncts);
    Unrolling *step = unrolling_new(scratch, system, solver);
    step->transition = system_transition(system);
    unrolling_extend(step);
    Work own = {.allowance = KEEPING_WORK};
    FOR_INDEX (i, conjuncts->len) {
        Lit later = encode(step->encoder, shift(step->shifter, indices_at(conjuncts, i), 1));
        sat_assume(step->encoder->sat, lit_not(later));
        if (sat_solve(step->encoder->sat, &own) != OUTCOME_NONE)
            indices_add(unkept, indices_at(conjuncts, i));
        SAT_CLAUSE(step->encoder->sat, later);
    }
    work_spend(work, own.spent);
    return circuit_all(system->circuit, unkept);
}
