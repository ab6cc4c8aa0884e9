// The under-approximation.
#include "theory/approximation/parts.h"

Approximation under_approximate(Pool *pool, Reachability whole, const uint32_t *held,
                                GArray *updates) {
    g_autoptr(Pool) scratch = pool_new();
    const System *concrete = whole.system;
    Circuit *circuit = concrete->circuit;
    Fold *holder = holder_new(scratch, concrete, held);
    Fold *cone = cone_new(scratch, circuit);
    System *system = POOL_COPY(pool, concrete);
    Lit *roots[] = {&system->state, &system->constraints, &whole.initial, &whole.target};
    FOR_INDEX (i, G_N_ELEMENTS(roots))
        add_to_cone(cone, *roots[i] = fold_lit(holder, *roots[i]));
    uint32_t opened = gate_open(circuit);
    FOR_INDEX (index, concrete->variables->len) {
        Var variable = system_variable(concrete, index);
        Lit update = fold_lit(holder, variable.update);
        add_to_cone(cone, update);
        if (held[index] == NO_INDEX)
            add_to_cone(cone, var_lit(concrete, variable, 0, 0));
        else if (!updates)
            gate_add(circuit, update);
        else if (update != LIT_TRUE)
            APPEND(updates, Update, index, update);
    }
    system->constraints =
        circuit_and(circuit, system->constraints, gate_close_and(circuit, opened));
    Approximation approximation = keep_cone(pool, system, cone, whole);
    FOR_ELEMENT (Var, variable, system->variables)
        variable->update = fold_lit(holder, variable->update);
    return approximation;
}

void fill_in_held(const System *system, const uint32_t *held, Trace *path) {
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        for (uint32_t step = 0;
             held[index] != NO_INDEX && step < path->length + (variable.lifetime != PER_EVENT);
             step++)
            trace_step(path, step)[variable.constant] = held[index];
    }
}
