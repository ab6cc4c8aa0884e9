#include "theory/approximation/parts.h"

Approximation keep_cone(Pool *pool, System *system, const Fold *cone, Reachability problem) {
    GArray *originals = pool_adopt_array(pool, system_variables_read(system, cone, ANY_STEP));
    g_array_sort(originals, compare_indices);
    const GArray *all = system->variables;
    uint32_t atoms = system->atom_variables->len;
    system->variables = pool_array(pool, sizeof(Var));
    system->atom_variables = g_array_set_size(pool_array(pool, sizeof(uint32_t)), atoms);
    memset(system->atom_variables->data, 0xFF, atoms * sizeof(uint32_t));
    FOR_VALUE (uint32_t, index, originals) {
        Var variable = AT(all, Var, index);
        FOR_INDEX (position, variable.size)
            AT(system->atom_variables, uint32_t, variable.first_atom + position) =
                system->variables->len;
        g_array_append_val(system->variables, variable);
    }
    problem.system = system;
    return (Approximation){problem, originals};
}

static bool is_defined(const System *system, Var variable) {
    return variable.constant != NO_INDEX &&
           !kind_is_simple(constant_kind(system->theory->signature, variable.constant));
}

Lit definition_of(const System *system, Var variable) {
    if (!is_defined(system, variable))
        return LIT_TRUE;
    g_autofree Lit *values = g_new(Lit, variable.size);
    FOR_INDEX (position, variable.size)
        values[position] = var_lit(system, variable, position, 0);
    return choice_completion(system->circuit,
                             (Choice){variable.size, system->strict + variable.first_atom,
                                      system->weak + variable.first_atom},
                             values);
}

Lit own_constraints(const System *system) {
    return system->constraints == system->law_constraints
               ? LIT_TRUE
               : circuit_other_conjuncts(system->circuit, system->constraints,
                                         system->law_constraints);
}

typedef struct {
    const System *system;
    const uint32_t *held;
} Holding;

static Lit held_input(void *context, Node input, Lit own) {
    const Holding *holding = context;
    uint32_t index = system_variable_of(holding->system, input.atom);
    if (holding->held[index] == NO_INDEX)
        return own;
    return lit_flip(LIT_TRUE,
                    system_variable(holding->system, index).first_atom + holding->held[index] !=
                        input.atom);
}

Fold *holder_new(Pool *pool, const System *system, const uint32_t *held) {
    return rewriter_new(pool, system->circuit, held_input, POOL_INIT(pool, Holding, system, held));
}

typedef struct {
    const System *system;
    const bool *is_kept; // by variable
    bool keeps_fluents;  // all of them
    GArray *bounds;
} Projection;

Bounds bounds_of(Fold *projection, Lit lit) {
    uint32_t position = fold_node(projection, lit_node(lit));
    Bounds bounds = AT(((Projection *)projection->context)->bounds, Bounds, position);
    return lit_negated(lit) ? (Bounds){lit_not(bounds.lower), lit_not(bounds.upper)} : bounds;
}

static Lit bound_gate(Fold *fold, Node node, bool is_upper) {
    uint32_t opened = gate_open(fold->circuit);
    FOR_OPERANDS (operand, fold->circuit, node) {
        Bounds bounds = bounds_of(fold, operand);
        gate_add(fold->circuit, is_upper == (node.kind == NODE_AND) ? bounds.upper : bounds.lower);
    }
    return (node.kind == NODE_AND ? gate_close_and : gate_close_at_most_one)(fold->circuit, opened);
}

static uint32_t project_node(Fold *fold, uint32_t index, Node node) {
    Projection *projection = fold->context;
    Bounds bounds = {lit_of_node(index), lit_of_node(index)};
    bool is_exact = true;
    FOR_OPERANDS (operand, fold->circuit, node)
        is_exact &=
            bounds_of(fold, operand).upper == operand && bounds_of(fold, operand).lower == operand;
    if (node.kind == NODE_INPUT) {
        uint32_t variable = system_variable_of(projection->system, node.atom);
        if (!projection->is_kept[variable] &&
            !(projection->keeps_fluents &&
              system_variable(projection->system, variable).lifetime != PER_EVENT))
            bounds = (Bounds){LIT_TRUE, LIT_FALSE};
    } else if (!is_exact) {
        bounds.upper = bound_gate(fold, node, true);
        bounds.lower = bound_gate(fold, node, false);
    }
    g_array_append_val(projection->bounds, bounds);
    return projection->bounds->len - 1;
}

Fold *projection_new(Pool *pool, const System *system, const bool *is_kept, bool keeps_fluents) {
    return fold_new(pool, system->circuit, project_node,
                    POOL_INIT(pool, Projection, system, is_kept, keeps_fluents,
                              pool_array(pool, sizeof(Bounds))));
}
