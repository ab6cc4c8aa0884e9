// The over-approximation.
#include "theory/approximation/parts.h"

// Marks the actions that the cone has, with those that they depend on, and returns their
// definitions.
static Lit add_actions(const System *system, Fold *cone, bool *is_kept) {
    g_autoptr(GArray) definitions = indices_new();
    for (uint32_t i = 0; i < cone->visited->len; i++) {
        Node node = circuit_node(system->circuit, indices_at(cone->visited, i));
        uint32_t index = node.kind == NODE_INPUT ? system_variable_of(system, node.atom) : NO_INDEX;
        if (index == NO_INDEX || is_kept[index] ||
            system_variable(system, index).lifetime != PER_EVENT)
            continue;
        is_kept[index] = true;
        indices_add(definitions, definition_of(system, system_variable(system, index)));
        add_to_cone(cone, indices_at(definitions, definitions->len - 1));
    }
    return circuit_all(system->circuit, definitions);
}

// The constraints that no law gave are those of auxiliary variables, or of the question. Their
// actions are wanted.
static void add_own_constraints(const System *system, Fold *cone) {
    if (system->constraints != system->law_constraints)
        add_to_cone(cone, circuit_other_conjuncts(system->circuit, system->constraints,
                                                  system->law_constraints));
}

Approximation over_approximate(Pool *pool, Reachability whole, const bool *visible) {
    g_autoptr(Pool) scratch = pool_new();
    const System *concrete = whole.system;
    Circuit *circuit = concrete->circuit;
    uint32_t count = concrete->variables->len;
    Fold *cone = cone_new(scratch, circuit);
    GArray *state = pool_array(scratch, sizeof(Lit));
    FOR_INDEX (index, count) {
        if (!visible[index])
            continue;
        Var variable = system_variable(concrete, index);
        add_to_cone(cone, var_lit(concrete, variable, 0, 0));
        add_to_cone(cone, variable.update);
        indices_add(state, definition_of(concrete, variable));
    }
    add_own_constraints(concrete, cone);
    bool *is_kept = POOL_MANY(scratch, bool, count);
    Lit actions = add_actions(concrete, cone, is_kept);
    System *system = POOL_COPY(pool, concrete);
    Fold *on_visible = projection_new(scratch, concrete, visible, false);
    indices_add(state, bounds_of(on_visible, concrete->state).upper);
    system->state = circuit_all(circuit, state);
    system->constraints = circuit_and(
        circuit, actions,
        bounds_of(projection_new(scratch, concrete, is_kept, true), concrete->constraints).upper);
    whole.initial = bounds_of(on_visible, whole.initial).upper;
    const Lit roots[] = {system->state, system->constraints, whole.initial, whole.target};
    FOR_INDEX (i, G_N_ELEMENTS(roots))
        add_to_cone(cone, roots[i]);
    Approximation approximation = keep_cone(pool, system, cone, whole);
    FOR_INDEX (index, system->variables->len) {
        if (!visible[indices_at(approximation.originals, index)])
            AT(system->variables, Var, index).update = LIT_TRUE;
    }
    return approximation;
}
