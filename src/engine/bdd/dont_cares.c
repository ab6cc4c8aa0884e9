// Minimisation by don't-cares (Coudert and Madre, "A unified framework for the formal verification
// of sequential circuits", 1990). The BDD of the state constraints can be large, and a set that is
// intersected with it inherits that size. In this mode a set may have any value on the assignments
// that are not states. Preimages remain exact on the states.
#include "engine/bdd/space.h"

#include "engine/bdd/tuning.h"
#include "engine/sat.h"

// The conjuncts of `state` that a transition from a state may break. Each is tested under the
// assumption that the earlier ones hold in the successor.
static Lit unpreserved_constraints(const System *system, Solver solver, Work *work) {
    g_autoptr(Pool) scratch = pool_new();
    g_autoptr(GArray) conjuncts = circuit_conjuncts(system->circuit, system->state);
    GArray *unpreserved = pool_array(scratch, sizeof(Lit));

    Unrolling *step = unrolling_new(scratch, system, solver);
    // The usual transition of an unrolling would assume that the successor is a state.
    step->transition = system_transition(system);
    unrolling_extend(step);
    Work own = {.allowance = PRESERVATION_WORK};
    FOR_VALUE (Lit, conjunct, conjuncts) {
        Lit later = encode(step->encoder, shift(step->shifter, conjunct, 1));
        sat_assume(step->encoder->sat, lit_not(later));
        if (sat_solve(step->encoder->sat, &own) != OUTCOME_NONE)
            indices_add(unpreserved, conjunct);
        SAT_CLAUSE(step->encoder->sat, later);
    }
    work_spend(work, own.spent);
    return circuit_all(system->circuit, unpreserved);
}

void space_use_dont_cares(Space *space) {
    Diagrams *diagrams = space->diagrams;
    const System *system = space->system;

    g_autoptr(GArray) bits = indices_new();
    // An sdFluent that is a variable takes its value anew in each state. Unless the transitions
    // read that new value, it can be quantified out of a set before the preimage.
    g_autofree bool *is_read = system_mark_read(system, (Lit[]){system_transition(system)}, 1, 1);
    Bdd constraint =
        space_set(space, unpreserved_constraints(system, space->solver, diagrams->work));
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        if (variable.lifetime != PER_STATE || variable.constant == NO_INDEX ||
            constant_kind(system->theory->signature, variable.constant) != KIND_SD_FLUENT)
            continue;
        if (!is_read[index])
            space_add_bits(space, index, 0, bits);
        constraint = dd_and(diagrams, constraint, space_valid_codes(space, index, 0));
    }

    space->has_dont_cares = true;

    space->successor_constraint = dd_pin(diagrams, constraint);
    space->free_bits = dd_pin(diagrams, space_cube_of(space, bits));
    Bdd projected = dd_and_exists(diagrams, constraint, BDD_FULL, space->free_bits);
    space->projected_constraint =
        dd_includes(diagrams, projected, space->codes) ? BDD_FULL : dd_pin(diagrams, projected);
}

Bdd space_minimise(Space *space, Bdd set, Bdd within) {
    Diagrams *diagrams = space->diagrams;
    if (!space->has_dont_cares)
        return set;
    Bdd care = dd_and(diagrams, within, space->states);
    Bdd simplified = dd_and(diagrams, within, dd_simplify(diagrams, set, care));
    return simplified == within || dd_size(diagrams, simplified) < dd_size(diagrams, set)
               ? simplified
               : set;
}

Bdd space_successor_constraint_on(Space *space, const bool *is_read) {
    g_autoptr(GArray) bits = indices_new();
    FOR_VALUE (uint32_t, variable, space->order) {
        if (is_read[variable])
            space_add_bits(space, variable, 0, bits);
    }

    bool ignores_free_bits =
        space->has_dont_cares && dd_and_exists(space->diagrams, space->free_bits, BDD_FULL,
                                               space_cube_of(space, bits)) == space->free_bits;
    return ignores_free_bits ? space->projected_constraint : space->successor_constraint;
}

Bdd space_successor_set(Space *space, Bdd set) {
    Diagrams *diagrams = space->diagrams;
    if (!space->has_dont_cares)
        return set;
    bool ignores_free_bits = dd_and_exists(diagrams, set, BDD_FULL, space->free_bits) == set;
    return ignores_free_bits
               ? dd_and(diagrams, set, space->projected_constraint)
               : dd_and_exists(diagrams, set, space->successor_constraint, space->free_bits);
}
