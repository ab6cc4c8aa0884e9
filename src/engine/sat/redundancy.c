// Finds the large constraints on states that the small ones imply. They are typically the checks
// that a definition gives one value.
#include "engine/sat.h"

// A constraint is small if it has no more gates than these, and one for so many fluents.
enum { SMALL_CONSTRAINT = 48, FLUENTS_PER_GATE = 4 };
// The tests end at a number of constraints, or at a run of failures.
enum { MOST_TESTED_CONSTRAINTS = 64, MOST_FAILED_TESTS = 6 };

Lit small_constraints(const System *system) {
    g_autoptr(Pool) scratch = pool_new();
    g_autoptr(GArray) conjuncts = circuit_conjuncts(system->circuit, system->state);
    Fold *cone = cone_new(scratch, system->circuit);
    uint32_t fluents = 0;
    FOR_VALUE (Var, variable, system->variables)
        fluents += variable.lifetime != PER_EVENT;
    // A low `forward` limit lowers the threshold, so that small tests have large constraints.
    int64_t most_gates = MIN(SMALL_CONSTRAINT, system->theory->limits->of[LIMIT_FORWARD]) +
                         fluents / FLUENTS_PER_GATE;
    uint32_t large = 0;
    uint32_t opened = gate_open(system->circuit);
    FOR_VALUE (Lit, conjunct, conjuncts) {
        fold_reset(cone);
        if (large < MOST_TESTED_CONSTRAINTS)
            fold_node(cone, lit_node(conjunct));
        if (cone->visited->len > most_gates)
            large++;
        else
            gate_add(system->circuit, conjunct);
    }
    return gate_close_and(system->circuit, opened);
}

Lit essential_constraints(const System *system, Lit small, Lit among, Solver solver, Work *work) {
    Circuit *circuit = system->circuit;
    Lit others = circuit_other_conjuncts(circuit, system->state, small);
    if (others == LIT_TRUE)
        return system->state;
    g_autoptr(Pool) scratch = pool_new();
    System *copy = POOL_COPY(scratch, system);
    copy->state = circuit_and(circuit, small, among);
    Encoder *encoder = unrolling_new(scratch, copy, solver)->encoder;
    g_autoptr(GArray) kept = circuit_conjuncts(circuit, small);
    g_autoptr(GArray) large = circuit_conjuncts(circuit, others);
    uint32_t failures = 0;
    FOR_VALUE (Lit, conjunct, large) {
        bool is_implied = failures < MOST_FAILED_TESTS &&
                          encoder_solve(encoder, lit_not(conjunct), work) == OUTCOME_NONE;
        failures = is_implied ? 0 : failures + 1;
        if (!is_implied)
            indices_add(kept, conjunct);
    }
    return circuit_all(circuit, kept);
}
