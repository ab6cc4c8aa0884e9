// The must abstraction. Three-valued evaluation gives the transitions that the visible fluents can
// take whatever the values of the others. That is sound only if the others can then always follow,
// which is shown by writing their next values as functions (Skolem functions).
#include "theory/approximation/parts.h"
#include "theory/next_state.h"

// Each cut point can double the size of a BDD.
enum { MOST_CUT_POINTS = 12 };

// What a node reads.
enum { READS_INVISIBLE = 1, READS_NEXT_INVISIBLE = 2, READS_OTHER = 4 };

struct Division {
    const System *whole;
    System *part; // without the updates of invisible fluents, and what constrains their next values
    const GArray *seeds;
    const bool *visible;
    Fold *reads;
    NextRules rules;
    Lit later_part; // its condition on states, at step 1
};

static bool is_invisible(const Division *division, uint32_t index) {
    return !division->visible[index] &&
           system_variable(division->whole, index).lifetime != PER_EVENT;
}

static uint32_t reads_of_node(Fold *fold, G_GNUC_UNUSED uint32_t index, Node node) {
    const Division *division = fold->context;
    if (node.kind == NODE_INPUT)
        return !is_invisible(division, system_variable_of(division->whole, node.atom)) ? READS_OTHER
               : node.step > 0 ? READS_NEXT_INVISIBLE
                               : READS_INVISIBLE;
    uint32_t reads = 0;
    FOR_OPERANDS (operand, fold->circuit, node)
        reads |= fold_result(fold, lit_node(operand));
    return reads;
}

static Lit conjuncts_without(const Division *division, Lit lit, uint32_t unwanted) {
    Circuit *circuit = division->whole->circuit;
    g_autoptr(GArray) conjuncts = circuit_conjuncts(circuit, lit);
    uint32_t opened = gate_open(circuit);
    FOR_VALUE (Lit, conjunct, conjuncts) {
        if (!(fold_node(division->reads, lit_node(conjunct)) & unwanted))
            gate_add(circuit, conjunct);
    }
    return gate_close_and(circuit, opened);
}

GPtrArray *division_actions(Pool *pool, const Division *division) {
    const System *system = division->part;
    const Signature *signature = system->theory->signature;
    g_autoptr(GArray) roots = g_array_copy((GArray *)division->seeds);
    FOR_VALUE (Var, variable, system->variables)
        indices_add(roots, variable.update);
    g_autofree bool *is_read = system_mark_read(system, (const Lit *)roots->data, roots->len, 0);
    GPtrArray *families = pool_list(pool);
    FOR_EACH (const Family, family, signature->families) {
        GArray *actions = pool_array(pool, sizeof(uint32_t));
        bool is_relevant = false;
        FOR_VALUE (uint32_t, constant, family->constants) {
            uint32_t index = system_variable_of(system, constant_atom(signature, constant, 0));
            if (index == NO_INDEX || var_null(system, system_variable(system, index)) == NO_INDEX)
                continue;
            indices_add(actions, index);
            is_relevant |= is_read[index];
        }
        if (is_relevant)
            list_add(families, actions);
    }
    return families;
}

Division *division_new(Pool *pool, const System *system, const GArray *seeds, const bool *visible) {
    System *part = system_copy(pool, system);
    Division *division =
        POOL_INIT(pool, Division, system, part, seeds, visible, .rules = next_rules(pool, system));
    division->reads = fold_new(pool, system->circuit, reads_of_node, division);
    part->state = conjuncts_without(division, system->state, READS_INVISIBLE);
    part->constraints = conjuncts_without(division, system->constraints, READS_NEXT_INVISIBLE);
    FOR_INDEX (index, system->variables->len) {
        if (!visible[index])
            AT(part->variables, Var, index).update = LIT_TRUE;
    }
    division->later_part = shift(shifter_new(pool, system), part->state, 1);
    return division;
}

Lit division_constraints(const Division *division) {
    return circuit_and(division->whole->circuit, division->part->constraints, division->later_part);
}

// By variable, the null value of each action but `actions`, for holder_new. `exclusion` is set to
// the condition that at most one of those occurs.
static uint32_t *hold_other_actions(Pool *pool, const System *system, const GArray *actions,
                                    Lit *exclusion) {
    uint32_t *held = POOL_MANY(pool, uint32_t, system->variables->len);
    FOR_INDEX (index, system->variables->len)
        held[index] = var_null(system, system_variable(system, index));
    uint32_t opened = gate_open(system->circuit);
    FOR_VALUE (uint32_t, index, actions) {
        gate_add(system->circuit,
                 lit_not(var_lit(system, system_variable(system, index), held[index], 0)));
        held[index] = NO_INDEX;
    }
    *exclusion = gate_close_at_most_one(system->circuit, opened);
    return held;
}

// Makes `solved` put `values` in place of the variable's next value.
static void substitute_next(const System *system, Fold *solved, Var variable, const Lit *values) {
    for (uint32_t i = variable.size == 2; i < variable.size; i++)
        fold_set(solved, lit_node(var_lit(system, variable, i, 1)), values[i]);
}

// Whether the rules for the next value are those that gave the present one, and inertia.
static bool is_unchanged(const System *system, Var variable, Choice choice) {
    bool is_simple = variable.frame != NO_LIT;
    size_t size = variable.size * sizeof(Lit);
    return memcmp(choice.strict,
                  (is_simple ? system->forced : system->strict) + variable.first_atom, size) == 0 &&
           memcmp(choice.weak, (is_simple ? system->meaning : system->weak) + variable.first_atom,
                  size) == 0;
}

// Gives a fluent that is on no cycle its next value, and returns the condition that it has one. A
// visible one is left open, unless it must stay as it is. Then the constraints on it stay the same
// gates, and need no proof.
static Lit solve_fluent(const Division *division, Fold *solved, uint32_t index) {
    const System *system = division->whole;
    Circuit *circuit = system->circuit;
    Var variable = system_variable(system, index);
    Choice given = division->rules.choices[index];
    g_autofree Lit *lits = g_new(Lit, 3 * (size_t)variable.size);
    Choice choice = {variable.size, lits, lits + variable.size};
    FOR_INDEX (i, variable.size) {
        lits[i] = fold_lit(solved, given.strict[i]);
        lits[variable.size + i] = fold_lit(solved, given.weak[i]);
    }
    const Lit *present = system->meaning + variable.first_atom;
    if (is_unchanged(system, variable, choice) &&
        (variable.frame != NO_LIT || !division->visible[index])) {
        substitute_next(system, solved, variable, present);
        return LIT_TRUE;
    }
    if (division->visible[index])
        return LIT_TRUE;
    Lit *values = lits + 2 * (size_t)variable.size;
    Lit has_value = choice_options(circuit, choice, values);
    if (!choice_is_determined(circuit, choice, present)) {
        Lit none_yet = LIT_TRUE;
        FOR_INDEX (i, variable.size) {
            Lit option = values[i];
            values[i] = circuit_and(circuit, option, none_yet);
            none_yet = circuit_and(circuit, none_yet, lit_not(option));
        }
    }
    substitute_next(system, solved, variable, values);
    return has_value;
}

Lit division_blocked(const Division *division, const GArray *actions, Lit later_state) {
    g_autoptr(Pool) scratch = pool_new();
    const System *system = division->whole;
    Circuit *circuit = system->circuit;
    Lit assumed = NO_LIT;
    Fold *solved =
        holder_new(scratch, system, hold_other_actions(scratch, system, actions, &assumed));
    Components components = division->rules.components;
    GArray *due = pool_array(scratch, sizeof(Lit));
    GArray *laws = pool_array(scratch, sizeof(Lit));
    // An invisible fluent on a cycle is guessed to stay as it is.
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        if (variable.lifetime != PER_STATE || !components.cyclic[index] || division->visible[index])
            continue;
        substitute_next(system, solved, variable, system->meaning + variable.first_atom);
        indices_add(laws, variable.update);
    }
    FOR_INDEX (i, system->variables->len) {
        uint32_t index = components.order[i];
        if (system_variable(system, index).lifetime == PER_STATE && !components.cyclic[index])
            indices_add(due, solve_fluent(division, solved, index));
    }
    indices_add(laws, system->constraints);
    indices_add(laws, later_state);
    indices_add(due, fold_lit(solved, circuit_all(circuit, laws)));
    Lit visible_step =
        circuit_and(circuit, system_transition(division->part), division->later_part);
    assumed = circuit_and(circuit, assumed, fold_lit(solved, visible_step));
    return circuit_and(
        circuit, assumed,
        lit_not(circuit_other_conjuncts(circuit, circuit_all(circuit, due),
                                        circuit_and(circuit, assumed, system->state))));
}

static int compare_sizes(gconstpointer left, gconstpointer right, gpointer sizes) {
    return compare_indices(&(uint32_t){index_map_get(sizes, *(const uint32_t *)right)},
                           &(uint32_t){index_map_get(sizes, *(const uint32_t *)left)});
}

// The greatest gates under `root` that read invisible fluents alone, and more than one of them.
// Those that read the most come first.
static GArray *find_cut_points(Pool *pool, const Division *division, Lit root) {
    Circuit *circuit = division->whole->circuit;
    Fold *cone = cone_new(pool, circuit);
    Fold *below = cone_new(pool, circuit);
    GHashTable *sizes = pool_table(pool, NULL, NULL);
    GArray *gates = pool_array(pool, sizeof(uint32_t));
    add_to_cone(cone, root);
    FOR_VALUE (uint32_t, index, cone->visited) {
        Node node = circuit_node(circuit, index);
        if (fold_node(division->reads, index) == READS_INVISIBLE)
            continue;
        FOR_OPERANDS (operand, circuit, node) {
            uint32_t gate = lit_node(operand);
            if (fold_result(division->reads, gate) != READS_INVISIBLE ||
                index_map_get(sizes, gate) != NO_INDEX)
                continue;
            fold_reset(below);
            fold_node(below, gate);
            g_autoptr(GArray) read = system_variables_read(division->whole, below, ANY_STEP);
            index_map_set(sizes, gate, read->len);
            if (read->len > 1)
                indices_add(gates, gate);
        }
    }
    g_array_sort_with_data(gates, compare_sizes, sizes);
    return g_array_set_size(gates, MIN(gates->len, MOST_CUT_POINTS));
}

MustAbstraction must_abstract(Pool *pool, const Division *division, const GArray *actions) {
    g_autoptr(Pool) scratch = pool_new();
    System *system = system_copy(pool, division->part);
    Circuit *circuit = system->circuit;
    Lit exclusion = NO_LIT;
    const uint32_t *held = hold_other_actions(pool, division->whole, actions, &exclusion);
    Fold *holder = holder_new(pool, division->whole, held);
    Fold *cutter = rewriter_new(scratch, circuit, keep_input, NULL);
    const GArray *gates =
        find_cut_points(scratch, division, fold_lit(holder, system_transition(system)));
    FOR_VALUE (uint32_t, gate, gates)
        fold_set(cutter, gate, var_lit(system, system_add_frozen(system, 2), 1, 0));
    bool *is_kept = POOL_MANY(scratch, bool, system->variables->len);
    FOR_INDEX (index, system->variables->len)
        is_kept[index] = index >= division->whole->variables->len || !is_invisible(division, index);
    Fold *projection = projection_new(scratch, system, is_kept, false);
    Fold *cone = cone_new(scratch, circuit);
    FOR_INDEX (index, division->whole->variables->len) {
        Var *variable = &AT(system->variables, Var, index);
        if (!division->visible[index])
            continue;
        variable->update =
            bounds_of(projection, fold_lit(cutter, fold_lit(holder, variable->update))).lower;
        add_to_cone(cone, variable->update);
        add_to_cone(cone, var_lit(system, *variable, 0, 0));
    }
    system->constraints = circuit_and(
        circuit, exclusion,
        bounds_of(projection, fold_lit(cutter, fold_lit(holder, system->constraints))).lower);
    add_to_cone(cone, system->constraints);
    FOR_VALUE (Lit, seed, division->seeds)
        add_to_cone(cone, fold_lit(holder, seed));
    return (MustAbstraction){keep_cone(pool, system, cone, (Reachability){0}).problem.system,
                             holder};
}
