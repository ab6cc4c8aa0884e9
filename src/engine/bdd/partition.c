#include "engine/bdd/partition.h"

#include "base/components.h"
#include "engine/sat.h"

enum { EXCLUSION_WORK = 2000000 };

typedef struct {
    Pool *pool, *scratch;
    uint32_t action; // of the piece being cut
    const System *system;
    Circuit *circuit;
    Partition partition;
    GArray *roots;            // the updates, by variable; then the constraints
    Lit exclusion;            // the constraint that the set came from
    Lit others_rest;          // what it says once an action of the set occurs
    Lit silence;              // the part of that which plainly stops other actions
    Fold *idle;               // the circuit when no action of the set occurs
    GHashTable *readers;      // node to the gates that have it as an operand
    GHashTable *followers;    // variable to the fluents whose static laws read it
    bool *is_self_supporting; // by variable
    GHashTable *by_root;      // node to the roots that it is
    GHashTable *by_shape;     // conjuncts and changed variables, as bytes, to their piece
    GArray *lively;           // the roots that are not trivial when no action occurs
} Cutter;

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

static Lit idle_input(void *context, Node input, Lit own) {
    Cutter *cutter = context;
    return disjunct_input(cutter->system, &cutter->partition, cutter->action, input, own);
}

// The variable, if `lit` says just that it is something done; else NO_INDEX.
static uint32_t occurring_variable(const System *system, Lit lit) {
    Node node = circuit_node(system->circuit, lit_node(lit));
    if (node.kind != NODE_INPUT || node.step != 0)
        return NO_INDEX;
    uint32_t index = system_variable_of(system, node.atom);
    Var variable = system_variable(system, index);
    uint32_t rest = var_null(system, variable);
    return rest != NO_INDEX && lit == lit_not(var_lit(system, variable, rest, 0)) ? index
                                                                                  : NO_INDEX;
}

// "At most one action", if the constraints amount to that without saying so; else true.
static Lit implied_exclusion(const System *system, Solver solver, Work *work) {
    g_autoptr(Pool) scratch = pool_new();
    Encoder *encoder = encoder_new(scratch, system->circuit, solver);
    g_autoptr(GArray) values = indices_new();
    uint32_t opened = gate_open(system->circuit);
    FOR_INDEX (i, system->variables->len) {
        Var variable = system_variable(system, i);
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

static uint32_t exclusion_width(const System *system, Lit lit) {
    Node node = circuit_node(system->circuit, lit_node(lit));
    uint32_t width = 0;
    FOR_INDEX (i, node.kind == NODE_AT_MOST_ONE && !lit_negated(lit) ? node.count : 0)
        width += occurring_variable(system, circuit_operand(system->circuit, node, i)) != NO_INDEX;
    return width;
}

static void choose_set(Cutter *cutter, GArray *constraints, Solver solver, Work *work) {
    const System *system = cutter->system;
    uint32_t widest = 0;
    FOR_INDEX (i, constraints->len) {
        uint32_t width = exclusion_width(system, indices_at(constraints, i));
        cutter->exclusion = width > widest ? indices_at(constraints, i) : cutter->exclusion;
        widest = MAX(widest, width);
    }
    if (widest == 0)
        cutter->exclusion = implied_exclusion(system, solver, work);
    if (exclusion_width(system, cutter->exclusion) == 0)
        cutter->exclusion = LIT_TRUE;
    Node node = circuit_node(cutter->circuit, lit_node(cutter->exclusion));
    uint32_t opened = gate_open(cutter->circuit);
    FOR_INDEX (i, node_operand_count(node)) {
        Lit operand = circuit_operand(cutter->circuit, node, i);
        uint32_t variable = occurring_variable(system, operand);
        // An action that counts twice can never occur.
        if (variable == NO_INDEX || cutter->partition.is_split[variable])
            gate_add(cutter->circuit, lit_not(operand));
        else
            cutter->partition.is_split[variable] = true;
    }
    cutter->others_rest = gate_close_and(cutter->circuit, opened);
}

static void relate(Cutter *cutter, GHashTable *table, uint32_t key, uint32_t item) {
    GArray *items = g_hash_table_lookup(table, GUINT_TO_POINTER(key));
    if (!items) {
        items = pool_array(cutter->scratch, sizeof(uint32_t));
        g_hash_table_insert(table, GUINT_TO_POINTER(key), items);
    }
    indices_add(items, item);
}

static void add_related(GHashTable *table, uint32_t key, GArray *found) {
    const GArray *items = g_hash_table_lookup(table, GUINT_TO_POINTER(key));
    if (items)
        g_array_append_vals(found, items->data, items->len);
}

static bool is_trivial(const Cutter *cutter, uint32_t root, Lit lit) {
    if (root >= cutter->system->variables->len)
        return lit == LIT_TRUE;
    Var variable = system_variable(cutter->system, root);
    return variable.lifetime != PER_STATE ||
           (lit == variable.frame && !cutter->is_self_supporting[root]);
}

// A fluent that only inertia and static laws speak of keeps its value if all that those laws read
// does, since the earlier state obeyed them too. That reasoning must not go round in a circle.
static void find_followers(Cutter *cutter) {
    const System *system = cutter->system;
    Fold *cone = cone_new(cutter->scratch, cutter->circuit);
    g_autoptr(GArray) edges = ARRAY_OF(Edge);
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        fold_reset(cone);
        FOR_INDEX (position, variable.frame == NO_LIT ? 0 : variable.size)
            fold_node(cone, lit_node(system->forced[variable.first_atom + position]));
        g_autoptr(GArray) read = system_variables_read(system, cone, ANY_STEP);
        FOR_INDEX (i, read->len) {
            relate(cutter, cutter->followers, indices_at(read, i), index);
            edges_add(edges, index, indices_at(read, i));
        }
    }
    cutter->is_self_supporting =
        components_find(cutter->scratch, system->variables->len, edges).cyclic;
    FOR_INDEX (i, edges->len)
        cutter->is_self_supporting[AT(edges, Edge, i).from] |=
            AT(edges, Edge, i).from == AT(edges, Edge, i).to;
}

// Narrows `roots` to those that say something in the current piece, ascending.
static void select_roots(Cutter *cutter, GArray *roots) {
    g_autoptr(GArray) pending = indices_new();
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    FOR_INDEX (i, roots->len) {
        uint32_t root = indices_at(roots, i);
        if (!is_trivial(cutter, root, fold_lit(cutter->idle, indices_at(cutter->roots, root))))
            indices_add(pending, root);
    }
    for (roots->len = 0; pending->len > 0;) {
        uint32_t root = indices_at(pending, --pending->len);
        if (!g_hash_table_add(taken, GUINT_TO_POINTER(root)))
            continue;
        indices_add(roots, root);
        add_related(cutter->followers, root, pending);
    }
    g_array_sort(roots, compare_indices);
}

// From here on an action of the set occurs, so those that it excludes can be put in as false.
static void silence_others(Cutter *cutter) {
    g_autoptr(GArray) conjuncts = indices_new();
    circuit_add_conjuncts(cutter->circuit, cutter->others_rest, conjuncts);
    fold_reset(cutter->idle);
    cutter->silence = LIT_TRUE;
    FOR_INDEX (i, conjuncts->len) {
        Lit conjunct = indices_at(conjuncts, i);
        uint32_t variable = occurring_variable(cutter->system, lit_not(conjunct));
        if (variable == NO_INDEX || cutter->partition.is_split[variable])
            continue;
        fold_set(cutter->idle, lit_node(conjunct), lit_flip(LIT_TRUE, lit_negated(conjunct)));
        cutter->silence = circuit_and(cutter->circuit, cutter->silence, conjunct);
    }
}

static void index_roots(Cutter *cutter) {
    Fold *cone = cone_new(cutter->scratch, cutter->circuit);
    fold_node(cone, lit_node(cutter->others_rest));
    FOR_INDEX (root, cutter->roots->len) {
        Lit lit = indices_at(cutter->roots, root);
        fold_node(cone, lit_node(lit));
        relate(cutter, cutter->by_root, lit_node(lit), root);
        if (!is_trivial(cutter, root, fold_lit(cutter->idle, lit)))
            indices_add(cutter->lively, root);
    }
    FOR_INDEX (i, cone->visited->len) {
        uint32_t index = indices_at(cone->visited, i);
        Node node = circuit_node(cutter->circuit, index);
        fold_node(cutter->idle, index);
        FOR_INDEX (j, node_operand_count(node))
            relate(cutter, cutter->readers, lit_node(circuit_operand(cutter->circuit, node, j)),
                   index);
    }
}

static GArray *kept_copy(Cutter *cutter, GArray *array) {
    return pool_adopt(cutter->pool, g_array_ref(array), (GDestroyNotify)g_array_unref);
}

static void add_disjunct(Cutter *cutter, GArray *roots, Lit exclusion) {
    g_autoptr(GArray) constraints = indices_new();
    g_autoptr(GArray) updates = indices_new();
    g_autoptr(GArray) changed = indices_new();
    g_autoptr(GArray) words = indices_new();
    select_roots(cutter, roots);
    indices_add(constraints, exclusion);
    indices_add(words, indices_at(constraints, 0));
    FOR_INDEX (i, roots->len) {
        uint32_t root = indices_at(roots, i);
        Lit lit = fold_lit(cutter->idle, indices_at(cutter->roots, root));
        bool is_update = root < cutter->system->variables->len;
        if (lit == LIT_FALSE)
            return;
        if (is_update)
            indices_add(changed, root);
        indices_add(is_update ? updates : constraints, lit);
        indices_add(words, is_update ? root : NO_INDEX);
        indices_add(words, lit);
    }
    GBytes *shape =
        pool_adopt(cutter->scratch, g_bytes_new(words->data, words->len * sizeof(uint32_t)),
                   (GDestroyNotify)g_bytes_unref);
    Disjunct *disjunct = g_hash_table_lookup(cutter->by_shape, shape);
    if (!disjunct) {
        disjunct = POOL_NEW(cutter->pool, Disjunct);
        *disjunct =
            (Disjunct){pool_array(cutter->pool, sizeof(uint32_t)), kept_copy(cutter, constraints),
                       kept_copy(cutter, updates), kept_copy(cutter, changed)};
        g_hash_table_insert(cutter->by_shape, shape, disjunct);
        list_add(cutter->partition.disjuncts, disjunct);
    }
    indices_add(disjunct->actions, cutter->action);
}

// Only the gates that the action feeds are worked out again, and then put back. Returns their size.
static uint64_t cut_disjunct(Cutter *cutter, Var variable, uint32_t position) {
    g_autoptr(GArray) stack = indices_new();
    g_autoptr(GArray) saved = indices_new();
    g_autoptr(GArray) roots = g_array_copy(cutter->lively);
    uint64_t size = roots->len;
    indices_add(stack, lit_node(var_lit(cutter->system, variable, position, 0)));
    indices_add(stack,
                lit_node(var_lit(cutter->system, variable, var_null(cutter->system, variable), 0)));
    while (stack->len > 0) {
        uint32_t node = indices_at(stack, --stack->len);
        if (fold_result(cutter->idle, node) == NO_INDEX)
            continue;
        indices_add(saved, node);
        indices_add(saved, fold_result(cutter->idle, node));
        fold_set(cutter->idle, node, NO_INDEX);
        add_related(cutter->readers, node, stack);
        add_related(cutter->by_root, node, roots);
        size += node_operand_count(circuit_node(cutter->circuit, node)) / 4 + 4;
    }
    cutter->action = variable.first_atom + position;
    add_disjunct(
        cutter, roots,
        circuit_and(cutter->circuit, cutter->silence, fold_lit(cutter->idle, cutter->others_rest)));
    for (uint32_t i = 0; i < saved->len; i += 2)
        fold_set(cutter->idle, indices_at(saved, i), indices_at(saved, i + 1));
    cutter->idle->visited->len = 0;
    return size;
}

Partition partition_transitions(Pool *pool, const System *system, Solver solver, Work *work) {
    g_autoptr(Pool) scratch = pool_new();
    Cutter cutter = {.pool = pool,
                     .scratch = scratch,
                     .system = system,
                     .circuit = system->circuit,
                     .partition = {pool_list(pool), POOL_MANY(pool, bool, system->variables->len)},
                     .roots = pool_array(scratch, sizeof(Lit)),
                     .exclusion = LIT_TRUE,
                     .action = NO_INDEX,
                     .readers = pool_table(scratch, NULL, NULL),
                     .followers = pool_table(scratch, NULL, NULL),
                     .by_root = pool_table(scratch, NULL, NULL),
                     .by_shape = pool_table(scratch, g_bytes_hash, g_bytes_equal),
                     .lively = pool_array(scratch, sizeof(uint32_t))};
    cutter.idle = rewriter_new(scratch, system->circuit, idle_input, &cutter);
    g_autoptr(GArray) constraints = indices_new();
    circuit_add_conjuncts(system->circuit, system->constraints, constraints);
    choose_set(&cutter, constraints, solver, work);
    FOR_INDEX (i, system->variables->len)
        indices_add(cutter.roots, system_variable(system, i).update);
    FOR_INDEX (i, constraints->len) {
        if (indices_at(constraints, i) != cutter.exclusion)
            indices_add(cutter.roots, indices_at(constraints, i));
    }
    find_followers(&cutter);
    g_autoptr(GArray) all = indices_new();
    FOR_INDEX (root, cutter.roots->len)
        indices_add(all, root);
    add_disjunct(&cutter, all, fold_lit(cutter.idle, cutter.exclusion));
    silence_others(&cutter);
    index_roots(&cutter);
    work_spend(work, 4 * (uint64_t)cutter.idle->visited->len);

    FOR_INDEX (i, system->variables->len) {
        Var variable = system_variable(system, i);
        FOR_INDEX (position, cutter.partition.is_split[i] && !work->stopped ? variable.size : 0) {
            if (position != var_null(system, variable))
                work_spend(work, cut_disjunct(&cutter, variable, position));
        }
    }
    return cutter.partition;
}
