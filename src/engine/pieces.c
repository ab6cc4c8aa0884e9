#include "engine/pieces.h"

#include "engine/unrolling.h"

enum { EXCLUSION_WORK = 2000000 };

typedef struct {
    Pool *pool, *scratch;
    uint32_t action; // of the piece being cut
    const System *system;
    Circuit *circuit;
    Partition partition;
    GArray *roots;        // the updates, by variable; then the constraints
    Lit exclusion;        // the constraint that the set came from
    Lit others_rest;      // what it says once an action of the set occurs
    Fold *idle;           // the circuit when no action of the set occurs
    GHashTable *readers;  // node to the gates that have it as an operand
    GHashTable *by_root;  // node to the roots that it is
    GHashTable *by_shape; // conjuncts and changed variables, as bytes, to their piece
    GArray *lively;       // the roots that are not trivial when no action occurs
} Cutter;

Lit piece_input(const System *system, const Partition *partition, uint32_t action, Node input,
                Lit own) {
    uint32_t index = system_variable_of(system, input.atom);
    if (!partition->is_split[index])
        return own;
    Var variable = system_variable(system, index);
    bool occurs = action != NO_INDEX && system_variable_of(system, action) == index;
    return input.atom == (occurs ? action : variable.first_atom + var_rest(system, variable))
               ? LIT_TRUE
               : LIT_FALSE;
}

static Lit idle_input(void *context, Node input, Lit own) {
    Cutter *cutter = context;
    return piece_input(cutter->system, &cutter->partition, cutter->action, input, own);
}

// The variable, if `lit` says just that it is something done; else NO_INDEX.
static uint32_t occurring_variable(const System *system, Lit lit) {
    Node node = circuit_node(system->circuit, lit_node(lit));
    if (node.kind != NODE_INPUT || node.step != 0)
        return NO_INDEX;
    uint32_t index = system_variable_of(system, node.atom);
    Var variable = system_variable(system, index);
    uint32_t rest = var_rest(system, variable);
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
        if (var_rest(system, variable) == NO_INDEX)
            continue;
        gate_add(system->circuit,
                 lit_not(var_lit(system, variable, var_rest(system, variable), 0)));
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
    return variable.lifetime != PER_STATE || lit == variable.frame;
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

static void add_piece(Cutter *cutter, GArray *roots, Lit exclusion) {
    g_autoptr(GArray) conjuncts = indices_new();
    g_autoptr(GArray) changed = indices_new();
    g_array_sort(roots, compare_indices);
    indices_add(conjuncts, fold_lit(cutter->idle, exclusion));
    FOR_INDEX (i, roots->len) {
        uint32_t root = indices_at(roots, i);
        Lit lit = fold_lit(cutter->idle, indices_at(cutter->roots, root));
        if (lit == LIT_FALSE)
            return;
        if ((i > 0 && root == indices_at(roots, i - 1)) || is_trivial(cutter, root, lit))
            continue;
        if (root < cutter->system->variables->len)
            indices_add(changed, root);
        indices_add(conjuncts, lit);
    }
    g_autoptr(GArray) words =
        g_array_append_vals(g_array_copy(conjuncts), changed->data, changed->len);
    indices_add(words, changed->len);
    GBytes *shape =
        pool_adopt(cutter->scratch, g_bytes_new(words->data, words->len * sizeof(uint32_t)),
                   (GDestroyNotify)g_bytes_unref);
    Piece *piece = g_hash_table_lookup(cutter->by_shape, shape);
    if (!piece) {
        piece = POOL_NEW(cutter->pool, Piece);
        *piece =
            (Piece){pool_array(cutter->pool, sizeof(uint32_t)),
                    pool_adopt(cutter->pool, g_array_ref(conjuncts), (GDestroyNotify)g_array_unref),
                    pool_adopt(cutter->pool, g_array_ref(changed), (GDestroyNotify)g_array_unref)};
        g_hash_table_insert(cutter->by_shape, shape, piece);
        list_add(cutter->partition.pieces, piece);
    }
    indices_add(piece->actions, cutter->action);
}

// Only the gates that the action feeds are worked out again, and then put back. Returns their size.
static uint64_t cut_piece(Cutter *cutter, Var variable, uint32_t position) {
    g_autoptr(GArray) stack = indices_new();
    g_autoptr(GArray) saved = indices_new();
    g_autoptr(GArray) roots = g_array_copy(cutter->lively);
    uint64_t size = roots->len;
    indices_add(stack, lit_node(var_lit(cutter->system, variable, position, 0)));
    indices_add(stack,
                lit_node(var_lit(cutter->system, variable, var_rest(cutter->system, variable), 0)));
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
    add_piece(cutter, roots, cutter->others_rest);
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
    index_roots(&cutter);
    work_spend(work, 4 * (uint64_t)cutter.idle->visited->len);
    add_piece(&cutter, cutter.lively, cutter.exclusion);
    FOR_INDEX (i, system->variables->len) {
        Var variable = system_variable(system, i);
        FOR_INDEX (position, cutter.partition.is_split[i] && !work->stopped ? variable.size : 0) {
            if (position != var_rest(system, variable))
                work_spend(work, cut_piece(&cutter, variable, position));
        }
    }
    return cutter.partition;
}
