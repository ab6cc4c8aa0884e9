#include "theory/approximation.h"

// Gives `system` only the variables that `cone` has visited.
static Approximation keep_cone(Pool *pool, System *system, const Fold *cone, Reachability problem) {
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

static void add_to_cone(Fold *cone, Lit lit) {
    fold_node(cone, lit_node(lit));
}

// Three-valued evaluation, as a pair of circuits: what a node implies, and what implies it, without
// the inputs that are left out.
typedef struct {
    Lit upper, lower;
} Bounds;

typedef struct {
    const System *system;
    const bool *is_kept; // by variable
    bool keeps_fluents;  // all of them
    GArray *bounds;
} Projection;

static Bounds bounds_of(Fold *fold, Lit lit) {
    uint32_t position = fold_node(fold, lit_node(lit));
    Bounds bounds = AT(((Projection *)fold->context)->bounds, Bounds, position);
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

// A consequence of `lit` that reads only the kept variables.
static Lit project(Projection projection, Lit lit) {
    g_autoptr(Pool) scratch = pool_new();
    projection.bounds = pool_array(scratch, sizeof(Bounds));
    return bounds_of(fold_new(scratch, projection.system->circuit, project_node, &projection), lit)
        .upper;
}

static bool is_defined(const System *system, Var variable) {
    return variable.constant != NO_INDEX &&
           !kind_is_simple(constant_kind(system->theory->signature, variable.constant));
}

// The completion of an sdFluent, a rigid constant or an action that is a variable; else true.
static Lit definition_of(const System *system, Var variable) {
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
    if (system->constraints == system->law_constraints)
        return;
    g_autoptr(GArray) conjuncts = circuit_conjuncts(system->circuit, system->constraints);
    g_autoptr(GArray) of_laws = circuit_conjuncts(system->circuit, system->law_constraints);
    g_array_sort(of_laws, compare_indices);
    FOR_VALUE (Lit, conjunct, conjuncts) {
        if (!g_array_binary_search(of_laws, &conjunct, compare_indices, NULL))
            add_to_cone(cone, conjunct);
    }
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
    Projection on_visible = {concrete, visible, false, NULL};
    indices_add(state, project(on_visible, concrete->state));
    system->state = circuit_all(circuit, state);
    system->constraints =
        circuit_and(circuit, actions,
                    project((Projection){concrete, is_kept, true, NULL}, concrete->constraints));
    whole.initial = project(on_visible, whole.initial);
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

Approximation under_approximate(Pool *pool, Reachability whole, const uint32_t *held,
                                GArray *updates) {
    g_autoptr(Pool) scratch = pool_new();
    const System *concrete = whole.system;
    Circuit *circuit = concrete->circuit;
    Holding holding = {concrete, held};
    Fold *holder = rewriter_new(scratch, circuit, held_input, &holding);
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
