// Simplifies the transition circuit once with no split action. For each action it then simplifies
// again only the gates that depend on that action, so the cost of a disjunct is proportional to its
// own size.
#include "engine/bdd/partition.h"

#include "base/cancel.h"
#include "base/components.h"
#include "engine/bdd/tuning.h"

typedef struct {
    Pool *pool, *scratch;
    uint32_t action; // of the current disjunct
    const System *system;
    Circuit *circuit;
    Partition partition;
    GArray *roots;       // the updates, by variable; then the constraints
    Lit exclusion;       // the at-most-one constraint that the split actions come from
    Lit others_absent;   // its other operands are false, as they must be once a split action occurs
    Lit absent_actions;  // the conjuncts of that which say that an action does not occur
    Fold *cofactor;      // the circuit with `action` substituted
    GHashTable *readers; // from a node to the gates that have it as an operand
    GHashTable *dependents; // from a variable to the fluents whose static laws read it
    bool *is_cyclic;        // by variable: it is its own dependent, directly or not
    GHashTable *by_root;    // from a node to the roots that it is
    GHashTable *by_shape;   // from conjuncts and changed variables, as bytes, to their disjunct
    GArray *always_active;  // the roots that are not trivial even without a split action
} Partitioner;

Lit disjunct_input(const System *system, const Partition *partition, uint32_t action, Node input,
                   Lit own) {
    uint32_t index = system_variable_of(system, input.atom);
    if (!partition->is_split[index])
        return own;
    Var variable = system_variable(system, index);
    bool occurs = action != NO_INDEX && system_variable_of(system, action) == index;
    return input.atom == (occurs ? action : variable.first_atom + var_null(system, variable))
               ? LIT_TRUE
               : LIT_FALSE;
}

static Lit substitute_action(void *context, Node input, Lit own) {
    Partitioner *partitioner = context;
    return disjunct_input(partitioner->system, &partitioner->partition, partitioner->action, input,
                          own);
}

// If `lit` says exactly that an action occurs, its variable; else NO_INDEX.
static uint32_t occurring_variable(const System *system, Lit lit) {
    Node node = circuit_node(system->circuit, lit_node(lit));
    if (node.kind != NODE_INPUT || node.step != 0)
        return NO_INDEX;
    uint32_t index = system_variable_of(system, node.atom);
    Var variable = system_variable(system, index);
    uint32_t null_value = var_null(system, variable);
    return null_value != NO_INDEX && lit == lit_not(var_lit(system, variable, null_value, 0))
               ? index
               : NO_INDEX;
}

// The constraint "at most one action occurs", if a SAT solver shows that the laws imply it; else
// true.
static Lit implied_exclusion(const System *system, Solver solver, Work *work) {
    g_autoptr(Pool) scratch = pool_new();
    Encoder *encoder = encoder_new(scratch, system->circuit, solver);
    g_autoptr(GArray) values = indices_new();
    uint32_t opened = gate_open(system->circuit);
    FOR_VALUE (Var, variable, system->variables) {
        if (var_null(system, variable) == NO_INDEX)
            continue;
        gate_add(system->circuit,
                 lit_not(var_lit(system, variable, var_null(system, variable), 0)));
        values->len = 0;
        FOR_INDEX (position, variable.size)
            indices_add(values, var_lit(system, variable, position, 0));
        encoder_require_one(encoder, values);
    }
    Lit exclusion = gate_close_at_most_one(system->circuit, opened);
    encoder_require(encoder, LIT_TRUE,
                    circuit_and(system->circuit, system->constraints, lit_not(exclusion)));
    Work own = {.allowance = EXCLUSION_WORK};
    Outcome outcome = sat_solve(encoder->sat, &own);
    work_spend(work, own.spent);
    return outcome == OUTCOME_NONE ? exclusion : LIT_TRUE;
}

// How many actions `lit` makes mutually exclusive.
static uint32_t exclusion_width(const System *system, Lit lit) {
    Node node = circuit_node(system->circuit, lit_node(lit));
    uint32_t width = 0;
    if (node.kind != NODE_AT_MOST_ONE || lit_negated(lit))
        return 0;
    FOR_OPERANDS (operand, system->circuit, node)
        width += occurring_variable(system, operand) != NO_INDEX;
    return width;
}

// Splits on the widest at-most-one constraint over actions.
static void choose_split_actions(Partitioner *partitioner, GArray *constraints, Solver solver,
                                 Work *work) {
    const System *system = partitioner->system;
    uint32_t widest = 0;
    FOR_VALUE (Lit, constraint, constraints) {
        uint32_t width = exclusion_width(system, constraint);
        partitioner->exclusion = width > widest ? constraint : partitioner->exclusion;
        widest = MAX(widest, width);
    }
    if (widest == 0)
        partitioner->exclusion = implied_exclusion(system, solver, work);
    if (exclusion_width(system, partitioner->exclusion) == 0)
        partitioner->exclusion = LIT_TRUE;
    Node node = circuit_node(partitioner->circuit, lit_node(partitioner->exclusion));
    uint32_t opened = gate_open(partitioner->circuit);
    FOR_OPERANDS (operand, partitioner->circuit, node) {
        uint32_t variable = occurring_variable(system, operand);
        // An action that is an operand twice can never occur.
        if (variable == NO_INDEX || partitioner->partition.is_split[variable])
            gate_add(partitioner->circuit, lit_not(operand));
        else
            partitioner->partition.is_split[variable] = true;
    }
    partitioner->others_absent = gate_close_and(partitioner->circuit, opened);
}

static void relate(Partitioner *partitioner, GHashTable *table, uint32_t key, uint32_t item) {
    GArray *items = g_hash_table_lookup(table, GUINT_TO_POINTER(key));
    if (!items) {
        items = pool_array(partitioner->scratch, sizeof(uint32_t));
        g_hash_table_insert(table, GUINT_TO_POINTER(key), items);
    }
    indices_add(items, item);
}

static void add_related(GHashTable *table, uint32_t key, GArray *found) {
    const GArray *items = g_hash_table_lookup(table, GUINT_TO_POINTER(key));
    if (items)
        g_array_append_vals(found, items->data, items->len);
}

// Whether a root that has simplified to `lit` can be left out: a true constraint, or an update that
// is only inertia.
static bool is_trivial(const Partitioner *partitioner, uint32_t root, Lit lit) {
    if (root >= partitioner->system->variables->len)
        return lit == LIT_TRUE;
    Var variable = system_variable(partitioner->system, root);
    return variable.lifetime != PER_STATE ||
           (lit == variable.frame && !partitioner->is_cyclic[root]);
}

// A fluent with only inertia and static laws keeps its value if everything those laws read does,
// since the earlier state obeyed them too. So it must count as changed whenever one of those does.
// The argument fails for a fluent on a cycle of such laws, which always counts as changed.
static void find_dependents(Partitioner *partitioner) {
    const System *system = partitioner->system;
    Fold *cone = cone_new(partitioner->scratch, partitioner->circuit);
    g_autoptr(GArray) edges = ARRAY_OF(Edge);
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        if (variable.frame == NO_LIT)
            continue;
        fold_reset(cone);
        FOR_INDEX (position, variable.size)
            fold_node(cone, lit_node(system->forced[variable.first_atom + position]));
        g_autoptr(GArray) read = system_variables_read(system, cone, ANY_STEP);
        FOR_INDEX (i, read->len) {
            relate(partitioner, partitioner->dependents, indices_at(read, i), index);
            edges_add(edges, index, indices_at(read, i));
        }
    }
    partitioner->is_cyclic =
        components_find(partitioner->scratch, system->variables->len, edges).cyclic;
    FOR_VALUE (Edge, edge, edges)
        partitioner->is_cyclic[edge.from] |= edge.from == edge.to;
}

// Replaces `roots` by those that are not trivial in the current disjunct and their dependents, in
// ascending order.
static void select_roots(Partitioner *partitioner, GArray *roots) {
    g_autoptr(GArray) pending = indices_new();
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    FOR_VALUE (uint32_t, root, roots) {
        if (!is_trivial(partitioner, root,
                        fold_lit(partitioner->cofactor, indices_at(partitioner->roots, root))))
            indices_add(pending, root);
    }
    for (roots->len = 0; pending->len > 0;) {
        uint32_t root = indices_at(pending, --pending->len);
        if (!g_hash_table_add(taken, GUINT_TO_POINTER(root)))
            continue;
        indices_add(roots, root);
        add_related(partitioner->dependents, root, pending);
    }
    g_array_sort(roots, compare_indices);
}

// In all the remaining disjuncts a split action occurs, so the actions that it excludes are
// substituted as false.
static void substitute_absent_actions(Partitioner *partitioner) {
    g_autoptr(GArray) conjuncts =
        circuit_conjuncts(partitioner->circuit, partitioner->others_absent);
    fold_reset(partitioner->cofactor);
    partitioner->absent_actions = LIT_TRUE;
    FOR_VALUE (Lit, conjunct, conjuncts) {
        uint32_t variable = occurring_variable(partitioner->system, lit_not(conjunct));
        if (variable == NO_INDEX || partitioner->partition.is_split[variable])
            continue;
        fold_set(partitioner->cofactor, lit_node(conjunct),
                 lit_flip(LIT_TRUE, lit_negated(conjunct)));
        partitioner->absent_actions =
            circuit_and(partitioner->circuit, partitioner->absent_actions, conjunct);
    }
}

static void index_roots(Partitioner *partitioner) {
    Fold *cone = cone_new(partitioner->scratch, partitioner->circuit);
    fold_node(cone, lit_node(partitioner->others_absent));
    for (uint32_t root = 0; root < partitioner->roots->len && !cancel_construction(); root++) {
        Lit lit = indices_at(partitioner->roots, root);
        fold_node(cone, lit_node(lit));
        relate(partitioner, partitioner->by_root, lit_node(lit), root);
        if (!is_trivial(partitioner, root, fold_lit(partitioner->cofactor, lit)))
            indices_add(partitioner->always_active, root);
    }
    FOR_VALUE (uint32_t, index, cone->visited) {
        if (cancel_construction())
            return;
        Node node = circuit_node(partitioner->circuit, index);
        fold_node(partitioner->cofactor, index);
        FOR_OPERANDS (operand, partitioner->circuit, node)
            relate(partitioner, partitioner->readers, lit_node(operand), index);
    }
}

// Actions that give the same circuits share one disjunct.
static void add_disjunct(Partitioner *partitioner, GArray *roots, Lit exclusion) {
    g_autoptr(GArray) constraints = indices_new();
    g_autoptr(GArray) updates = indices_new();
    g_autoptr(GArray) changed = indices_new();
    g_autoptr(GArray) words = indices_new();
    select_roots(partitioner, roots);
    indices_add(constraints, exclusion);
    indices_add(words, indices_at(constraints, 0));
    FOR_VALUE (uint32_t, root, roots) {
        Lit lit = fold_lit(partitioner->cofactor, indices_at(partitioner->roots, root));
        bool is_update = root < partitioner->system->variables->len;
        if (lit == LIT_FALSE)
            return;
        if (is_update)
            indices_add(changed, root);
        indices_add(is_update ? updates : constraints, lit);
        indices_add(words, is_update ? root : NO_INDEX);
        indices_add(words, lit);
    }
    GBytes *shape = pool_adopt_bytes(partitioner->scratch,
                                     g_bytes_new(words->data, words->len * sizeof(uint32_t)));
    Disjunct *disjunct = g_hash_table_lookup(partitioner->by_shape, shape);
    if (!disjunct) {
        disjunct =
            POOL_INIT(partitioner->pool, Disjunct, pool_array(partitioner->pool, sizeof(uint32_t)),
                      pool_adopt_array(partitioner->pool, g_array_ref(constraints)),
                      pool_adopt_array(partitioner->pool, g_array_ref(updates)),
                      pool_adopt_array(partitioner->pool, g_array_ref(changed)));
        g_hash_table_insert(partitioner->by_shape, shape, disjunct);
        list_add(partitioner->partition.disjuncts, disjunct);
    }
    indices_add(disjunct->actions, partitioner->action);
}

// Invalidates the cofactors of the gates that depend on the action, adds its disjunct, and restores
// them. Returns the work done.
static uint64_t add_action_disjunct(Partitioner *partitioner, Var variable, uint32_t position) {
    g_assert(variable.lifetime == PER_EVENT && position != var_null(partitioner->system, variable));
    g_autoptr(GArray) stack = indices_new();
    g_autoptr(GArray) saved = indices_new();
    g_autoptr(GArray) roots = g_array_copy(partitioner->always_active);
    uint64_t size = roots->len;
    indices_add(stack, lit_node(var_lit(partitioner->system, variable, position, 0)));
    indices_add(stack, lit_node(var_lit(partitioner->system, variable,
                                        var_null(partitioner->system, variable), 0)));
    while (stack->len > 0) {
        uint32_t node = indices_at(stack, --stack->len);
        if (fold_result(partitioner->cofactor, node) == NO_INDEX)
            continue;
        indices_add(saved, node);
        indices_add(saved, fold_result(partitioner->cofactor, node));
        fold_set(partitioner->cofactor, node, NO_INDEX);
        add_related(partitioner->readers, node, stack);
        add_related(partitioner->by_root, node, roots);
        size += node_operand_count(circuit_node(partitioner->circuit, node)) / 4 + 4;
    }
    partitioner->action = variable.first_atom + position;
    add_disjunct(partitioner, roots,
                 circuit_and(partitioner->circuit, partitioner->absent_actions,
                             fold_lit(partitioner->cofactor, partitioner->others_absent)));
    for (uint32_t i = 0; i < saved->len; i += 2)
        fold_set(partitioner->cofactor, indices_at(saved, i), indices_at(saved, i + 1));
    partitioner->cofactor->visited->len = 0;
    return size;
}

Partition partition_transitions(Pool *pool, const System *system, Solver solver, Work *work) {
    g_autoptr(Pool) scratch = pool_new();
    Partitioner partitioner = {
        .pool = pool,
        .scratch = scratch,
        .system = system,
        .circuit = system->circuit,
        .partition = {pool_list(pool), POOL_MANY(pool, bool, system->variables->len)},
        .roots = pool_array(scratch, sizeof(Lit)),
        .exclusion = LIT_TRUE,
        .action = NO_INDEX,
        .readers = pool_table(scratch, NULL, NULL),
        .dependents = pool_table(scratch, NULL, NULL),
        .by_root = pool_table(scratch, NULL, NULL),
        .by_shape = pool_table(scratch, g_bytes_hash, g_bytes_equal),
        .always_active = pool_array(scratch, sizeof(uint32_t))};
    partitioner.cofactor = rewriter_new(scratch, system->circuit, substitute_action, &partitioner);
    g_autoptr(GArray) constraints = circuit_conjuncts(system->circuit, system->constraints);
    choose_split_actions(&partitioner, constraints, solver, work);
    FOR_VALUE (Var, variable, system->variables)
        indices_add(partitioner.roots, variable.update);
    FOR_VALUE (Lit, constraint, constraints) {
        if (constraint != partitioner.exclusion)
            indices_add(partitioner.roots, constraint);
    }
    find_dependents(&partitioner);
    g_autoptr(GArray) all = indices_new();
    FOR_INDEX (root, partitioner.roots->len)
        indices_add(all, root);
    add_disjunct(&partitioner, all, fold_lit(partitioner.cofactor, partitioner.exclusion));
    substitute_absent_actions(&partitioner);
    index_roots(&partitioner);
    work_spend(work, 4 * (uint64_t)partitioner.cofactor->visited->len);

    FOR_INDEX (i, system->variables->len) {
        Var variable = system_variable(system, i);
        if (!partitioner.partition.is_split[i] || work->stopped)
            continue;
        FOR_INDEX (position, variable.size) {
            if (position != var_null(system, variable))
                work_spend(work, add_action_disjunct(&partitioner, variable, position));
        }
    }
    return partitioner.partition;
}
