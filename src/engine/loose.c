#include "engine/loose.h"

#include "engine/redundancy.h"

void space_loosen(Space *space) {
    Diagrams *diagrams = space->diagrams;
    const System *system = space->system;
    g_autofree bool *chosen = g_new0(bool, diagrams->variable_count + 1);
    g_autoptr(GArray) bits = indices_new();
    // A fluent whose new value the transitions read is no free choice.
    g_autoptr(Pool) scratch = pool_new();
    bool *is_read = POOL_MANY(scratch, bool, system->variables->len);
    Fold *cone = cone_new(scratch, system->circuit);
    fold_node(cone, lit_node(system_transition(system)));
    FOR_INDEX (i, cone->visited->len) {
        Node node = circuit_node(system->circuit, indices_at(cone->visited, i));
        if (node.kind == NODE_INPUT && node.step == 1)
            is_read[system_variable_of(system, node.atom)] = true;
    }
    Bdd demands = space_set(space, unkept_state(system, space->solver, diagrams->work));
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        if (variable.lifetime != PER_STATE ||
            constant_kind(system->theory->signature, variable.constant) != KIND_SD_FLUENT)
            continue;
        if (!is_read[index])
            space_add_bits(space, index, 0, bits);
        demands = dd_and(diagrams, demands, space_valid_codes(space, index, 0));
    }
    FOR_INDEX (i, bits->len)
        chosen[indices_at(bits, i)] = true;
    space->is_loose = true;
    space->tidied = pool_table(space->pool, NULL, NULL);
    space->demands = dd_pin(diagrams, demands);
    space->choices = dd_pin(diagrams, space_cube(space, chosen));
    Bdd choosable = dd_and_exists(diagrams, demands, BDD_FULL, space->choices);
    space->choosable = dd_minus(diagrams, space->codes, choosable) == BDD_EMPTY
                           ? BDD_FULL
                           : dd_pin(diagrams, choosable);
}

Bdd space_arrivals(Space *space, Bdd set) {
    Diagrams *diagrams = space->diagrams;
    if (!space->is_loose)
        return set;
    bool ignores_choices = dd_and_exists(diagrams, set, BDD_FULL, space->choices) == set;
    return ignores_choices ? dd_and(diagrams, set, space->choosable)
                           : dd_and_exists(diagrams, set, space->demands, space->choices);
}
