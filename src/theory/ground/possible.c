#include "theory/ground/possible.h"

#include "theory/circuit.h"

// The effort for one question, and for all together.
enum { MOST_EVALUATIONS = 4000000, MOST_IN_ALL = 40000000, OPEN = 2 };

struct Prober {
    const Theory *theory;
    Lit condition;
    GArray *demands;       // those that share a constant with the condition
    Fold *cone;            // gives each node its place in `truths`
    Fold *shares;          // whether a node reads a constant of the condition
    GHashTable *constants; // of the condition
    GArray *truths;        // LIT_FALSE, LIT_TRUE or OPEN
    uint32_t *chosen;      // by constant and step: the atom that holds, plus one
    int64_t allowance, reserve;
};

static uint32_t *choice_for(const Prober *prober, Node input) {
    return &prober->chosen[2 * (size_t)atom_owner(prober->theory->signature, input.atom) +
                           input.step];
}

static uint8_t truth_of(const Prober *prober, Lit lit) {
    uint8_t truth = AT(prober->truths, uint8_t, fold_result(prober->cone, lit_node(lit)));
    return truth == OPEN ? OPEN : (uint8_t)lit_flip(truth, lit_negated(lit));
}

static uint8_t evaluate_node(Prober *prober, Node node) {
    if (node.kind == NODE_FALSE)
        return LIT_FALSE;
    if (node.kind == NODE_INPUT) {
        uint32_t chosen = *choice_for(prober, node);
        return chosen ? chosen == node.atom + 1 : OPEN;
    }
    uint32_t counts[OPEN + 1] = {0};
    FOR_INDEX (i, node.count)
        counts[truth_of(prober, circuit_operand(prober->theory->circuit, node, i))]++;
    prober->allowance -= node.count;
    if (node.kind == NODE_AND ? counts[LIT_FALSE] > 0 : counts[LIT_TRUE] > 1)
        return LIT_FALSE;
    return counts[OPEN] > 0 ? OPEN : LIT_TRUE;
}

// An input that the condition still depends on.
static Node open_input(const Prober *prober) {
    const Circuit *circuit = prober->theory->circuit;
    Node node = circuit_node(circuit, lit_node(prober->condition));
    while (node.kind != NODE_INPUT) {
        uint32_t position = 0;
        while (truth_of(prober, circuit_operand(circuit, node, position)) != OPEN)
            position++;
        node = circuit_node(circuit, lit_node(circuit_operand(circuit, node, position)));
    }
    return node;
}

static bool can_be_completed(Prober *prober) {
    const Theory *theory = prober->theory;
    const GArray *nodes = prober->cone->visited;
    prober->allowance -= nodes->len;
    if (prober->allowance < 0)
        return true;
    FOR_INDEX (i, nodes->len)
        AT(prober->truths, uint8_t, i) =
            evaluate_node(prober, circuit_node(theory->circuit, indices_at(nodes, i)));
    // Once the condition holds, the demands are not searched further: they may be as hard as the
    // whole description.
    FOR_INDEX (i, prober->demands->len) {
        if (truth_of(prober, indices_at(prober->demands, i)) == LIT_FALSE)
            return false;
    }
    if (truth_of(prober, prober->condition) != OPEN)
        return truth_of(prober, prober->condition) == LIT_TRUE;
    Node input = open_input(prober);
    const Constant *constant =
        constant_at(theory->signature, atom_owner(theory->signature, input.atom));
    FOR_INDEX (position, sort_size(constant->domain)) {
        *choice_for(prober, input) = constant->first_atom + position + 1;
        if (!theory->ruled_out[constant->first_atom + position] && can_be_completed(prober))
            return true;
    }
    *choice_for(prober, input) = 0;
    return false;
}

static uint32_t find_sharing(Fold *fold, uint32_t index, Node node) {
    const Prober *prober = fold->context;
    (void)index;
    if (node.kind == NODE_INPUT)
        return (uint32_t)g_hash_table_contains(
            prober->constants, GUINT_TO_POINTER(atom_owner(prober->theory->signature, node.atom)));
    bool shares = false;
    FOR_INDEX (i, node_operand_count(node))
        shares |= fold_result(fold, lit_node(circuit_operand(fold->circuit, node, i)));
    return shares;
}

Prober *prober_new(Pool *pool, const Theory *theory) {
    Prober *prober = POOL_NEW(pool, Prober);
    *prober =
        (Prober){.theory = theory,
                 .demands = pool_array(pool, sizeof(Lit)),
                 .cone = cone_new(pool, theory->circuit),
                 .shares = fold_new(pool, theory->circuit, find_sharing, prober),
                 .constants = pool_table(pool, NULL, NULL),
                 .truths = pool_array(pool, sizeof(uint8_t)),
                 .chosen = POOL_MANY(pool, uint32_t, 2 * (size_t)constant_count(theory->signature)),
                 .reserve = MOST_IN_ALL};
    return prober;
}

// The cone holds the condition alone.
static void add_demands(Prober *prober, const GArray *demands) {
    const Theory *theory = prober->theory;
    g_hash_table_remove_all(prober->constants);
    FOR_INDEX (i, prober->cone->visited->len) {
        Node node = circuit_node(theory->circuit, indices_at(prober->cone->visited, i));
        if (node.kind == NODE_INPUT)
            g_hash_table_add(prober->constants,
                             GUINT_TO_POINTER(atom_owner(theory->signature, node.atom)));
    }
    fold_reset(prober->shares);
    FOR_INDEX (i, demands->len) {
        Lit demand = indices_at(demands, i);
        if (!fold_node(prober->shares, lit_node(demand)))
            continue;
        indices_add(prober->demands, demand);
        fold_node(prober->cone, lit_node(demand));
    }
    prober->reserve -= demands->len + prober->shares->visited->len;
}

static bool search(Prober *prober) {
    const Circuit *circuit = prober->theory->circuit;
    const GArray *nodes = prober->cone->visited;
    g_array_set_size(prober->truths, nodes->len);
    // An atom that is required outright needs no search, however large its domain.
    g_autoptr(GArray) conjuncts = indices_new();
    circuit_add_conjuncts(circuit, prober->condition, conjuncts);
    FOR_INDEX (i, conjuncts->len) {
        Lit conjunct = indices_at(conjuncts, i);
        Node node = circuit_node(circuit, lit_node(conjunct));
        if (node.kind == NODE_INPUT && !lit_negated(conjunct))
            *choice_for(prober, node) = node.atom + 1;
    }
    prober->allowance = MOST_EVALUATIONS;
    bool possible = can_be_completed(prober);
    prober->reserve -= MOST_EVALUATIONS - prober->allowance;
    FOR_INDEX (i, nodes->len) {
        Node node = circuit_node(circuit, indices_at(nodes, i));
        if (node.kind == NODE_INPUT)
            *choice_for(prober, node) = 0;
    }
    return possible;
}

bool condition_may_hold(Prober *prober, Lit condition, const GArray *demands) {
    if (prober->reserve < 0)
        return true;
    prober->condition = condition;
    prober->demands->len = 0;
    fold_reset(prober->cone);
    fold_node(prober->cone, lit_node(condition));
    // The demands make each step of the search dearer, so it is first tried without them.
    if (!search(prober))
        return false;
    add_demands(prober, demands);
    return prober->demands->len == 0 || search(prober);
}
