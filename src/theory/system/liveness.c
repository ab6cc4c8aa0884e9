// Reduces the search for a fair lasso to reachability.
#include "theory/system.h"

typedef struct {
    System *system;
    Flag in_loop;
    GArray *initial, *constraints, *target;
} Reduction;

// Adds a frozen copy of each fluent. Returns the condition that the state equals the copy.
static Lit add_guessed_state(System *system, const bool *is_compared) {
    Circuit *circuit = system->circuit;
    uint32_t count = system->variables->len;
    uint32_t opened = gate_open(circuit);
    FOR_INDEX (index, count) {
        Var variable = system_variable(system, index);
        if (variable.lifetime != PER_STATE || (is_compared && !is_compared[index]))
            continue;
        Var copy = system_add_frozen(system, variable.size);
        FOR_INDEX (position, variable.size)
            gate_add(circuit, circuit_implies(circuit, var_lit(system, variable, position, 0),
                                              var_lit(system, copy, position, 0)));
    }
    return gate_close_and(circuit, opened);
}

// Returns the condition that a transition of the loop so far has satisfied `condition`.
static Lit seen_in_loop(Reduction *reduction, Lit condition) {
    Circuit *circuit = reduction->system->circuit;
    if (lit_is_constant(condition))
        return circuit_and(circuit, reduction->in_loop.now, condition);
    Flag seen = system_add_flag(reduction->system);
    Lit sees = circuit_and(circuit, reduction->in_loop.next, condition);
    indices_add(reduction->initial, lit_not(seen.now));
    indices_add(reduction->constraints,
                circuit_iff(circuit, seen.next, circuit_or(circuit, seen.now, sees)));
    return seen.now;
}

LassoProblem lasso_problem(Pool *pool, Liveness liveness, const bool *is_compared) {
    g_autoptr(Pool) scratch = pool_new();
    System *system = system_copy(pool, liveness.system);
    Circuit *circuit = system->circuit;
    Lit at_guess = add_guessed_state(system, is_compared);
    Flag in_loop = system_add_flag(system);
    Reduction reduction = {system, in_loop, pool_array(scratch, sizeof(Lit)),
                           pool_array(scratch, sizeof(Lit)), pool_array(scratch, sizeof(Lit))};
    indices_add(reduction.initial, circuit_and(circuit, liveness.initial, lit_not(in_loop.now)));
    indices_add(reduction.constraints, system->constraints);
    indices_add(reduction.constraints, circuit_implies(circuit, in_loop.now, in_loop.next));
    indices_add(reduction.constraints,
                circuit_implies(circuit, in_loop.next, circuit_or(circuit, in_loop.now, at_guess)));
    indices_add(reduction.constraints, circuit_implies(circuit, in_loop.next, liveness.finally));
    indices_add(reduction.target, circuit_and(circuit, in_loop.now, at_guess));
    FOR_VALUE (Fairness, constraint, liveness.fairness) {
        Lit premise = seen_in_loop(&reduction, constraint.premise);
        Lit response = seen_in_loop(&reduction, constraint.response);
        indices_add(reduction.target, circuit_implies(circuit, premise, response));
    }
    system->constraints = circuit_all(circuit, reduction.constraints);
    Lit initial = circuit_all(circuit, reduction.initial);
    return (LassoProblem){{system, initial, circuit_all(circuit, reduction.target), UNBOUNDED},
                          in_loop.now};
}
