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

// Values of an invisible fluent that nothing reads are all alike, so all but one are ruled out. A
// solver then need not assign them again in each call. The atoms of `initial` count as read, since
// refinement asks for the initial values.
static Lit without_unread_values(const System *system, const Fold *cone, Lit initial,
                                 const bool *visible) {
    g_autoptr(Pool) scratch = pool_new();
    Circuit *circuit = system->circuit;
    bool *is_read = POOL_MANY(scratch, bool, system->atom_variables->len);
    Fold *start = cone_new(scratch, circuit);
    add_to_cone(start, initial);
    const Fold *cones[] = {cone, start};
    FOR_INDEX (i, G_N_ELEMENTS(cones)) {
        FOR_VALUE (uint32_t, index, cones[i]->visited) {
            Node node = circuit_node(circuit, index);
            if (node.kind == NODE_INPUT)
                is_read[node.atom] = true;
        }
    }
    g_autoptr(GArray) variables = system_variables_read(system, cone, ANY_STEP);
    uint32_t opened = gate_open(circuit);
    FOR_VALUE (uint32_t, index, variables) {
        Var variable = system_variable(system, index);
        if (visible[index] || variable.lifetime == PER_EVENT || variable.size < WIDE_NUMBER)
            continue;
        uint32_t unread = 0;
        FOR_INDEX (position, variable.size) {
            if (!is_read[variable.first_atom + position] && unread++ > 0)
                gate_add(circuit, lit_not(var_lit(system, variable, position, 0)));
        }
    }
    return gate_close_and(circuit, opened);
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
    add_to_cone(cone, own_constraints(concrete));
    bool *is_kept = POOL_MANY(scratch, bool, count);
    Lit actions = add_actions(concrete, cone, is_kept);
    System *system = POOL_COPY(pool, concrete);
    Fold *on_visible = projection_new(scratch, concrete, visible, false);
    indices_add(state, bounds_of(on_visible, concrete->state).upper);
    system->state = circuit_all(circuit, state);
    system->constraints = circuit_and(
        circuit, actions,
        bounds_of(projection_new(scratch, concrete, is_kept, true), concrete->constraints).upper);
    Lit initial = whole.initial;
    whole.initial = bounds_of(on_visible, initial).upper;
    const Lit roots[] = {system->state, system->constraints, whole.initial, whole.target};
    FOR_INDEX (i, G_N_ELEMENTS(roots))
        add_to_cone(cone, roots[i]);
    system->state = circuit_and(circuit, system->state,
                                without_unread_values(concrete, cone, initial, visible));
    Approximation approximation = keep_cone(pool, system, cone, whole);
    FOR_INDEX (index, system->variables->len) {
        if (!visible[indices_at(approximation.originals, index)])
            AT(system->variables, Var, index).update = LIT_TRUE;
    }
    return approximation;
}

const System *may_abstract(Pool *pool, const System *whole, const GArray *seeds,
                           const bool *visible, Lit *initial) {
    g_autoptr(Pool) scratch = pool_new();
    uint32_t count = whole->variables->len;
    Fold *cone = cone_new(scratch, whole->circuit);
    add_to_cone(cone, own_constraints(whole));
    FOR_VALUE (Lit, seed, seeds)
        add_to_cone(cone, seed);
    FOR_INDEX (index, count) {
        if (visible[index])
            add_to_cone(cone, system_variable(whole, index).update);
    }
    bool *is_kept = memcpy(POOL_MANY(scratch, bool, count), visible, count * sizeof(bool));
    add_actions(whole, cone, is_kept);
    Fold *projection = projection_new(scratch, whole, is_kept, false);
    System *system = system_copy(pool, whole);
    system->state = bounds_of(projection, whole->state).upper;
    system->constraints = bounds_of(projection, whole->constraints).upper;
    *initial = bounds_of(projection, *initial).upper;
    fold_reset(cone);
    FOR_INDEX (index, count) {
        Var *variable = &AT(system->variables, Var, index);
        if (!is_kept[index])
            continue;
        variable->update = bounds_of(projection, variable->update).upper;
        add_to_cone(cone, var_lit(system, *variable, 0, 0));
    }
    return keep_cone(pool, system, cone, (Reachability){0}).problem.system;
}
