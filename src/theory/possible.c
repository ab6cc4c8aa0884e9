#include "theory/possible.h"

#include "theory/fold.h"

enum { MOST_EVALUATIONS = 4000000, OPEN = 2 };

typedef struct {
    const Theory *theory;
    Lit condition;
    Fold *cone;       // gives each node its place in `truths`
    uint8_t *truths;  // LIT_FALSE, LIT_TRUE or OPEN
    uint32_t *chosen; // by constant and step: the atom that holds, plus one
    int64_t allowance;
} Search;

static uint32_t *choice_for(const Search *search, Node input) {
    return &search->chosen[2 * (size_t)atom_owner(search->theory->signature, input.atom) +
                           input.step];
}

static uint8_t truth_of(const Search *search, Lit lit) {
    uint8_t truth = search->truths[fold_result(search->cone, lit_node(lit))];
    return truth == OPEN ? OPEN : (uint8_t)lit_flip(truth, lit_negated(lit));
}

static uint8_t evaluate_node(Search *search, Node node) {
    if (node.kind == NODE_FALSE)
        return LIT_FALSE;
    if (node.kind == NODE_INPUT) {
        uint32_t chosen = *choice_for(search, node);
        return chosen ? chosen == node.atom + 1 : OPEN;
    }
    uint32_t counts[OPEN + 1] = {0};
    FOR_INDEX (i, node.count)
        counts[truth_of(search, circuit_operand(search->theory->circuit, node, i))]++;
    search->allowance -= node.count;
    if (node.kind == NODE_AND ? counts[LIT_FALSE] > 0 : counts[LIT_TRUE] > 1)
        return LIT_FALSE;
    return counts[OPEN] > 0 ? OPEN : LIT_TRUE;
}

// An input that the condition still depends on.
static Node open_input(const Search *search) {
    const Circuit *circuit = search->theory->circuit;
    Node node = circuit_node(circuit, lit_node(search->condition));
    while (node.kind != NODE_INPUT) {
        uint32_t position = 0;
        while (truth_of(search, circuit_operand(circuit, node, position)) != OPEN)
            position++;
        node = circuit_node(circuit, lit_node(circuit_operand(circuit, node, position)));
    }
    return node;
}

static bool can_be_completed(Search *search) {
    const Theory *theory = search->theory;
    const GArray *nodes = search->cone->visited;
    search->allowance -= nodes->len;
    if (search->allowance < 0)
        return true;
    FOR_INDEX (i, nodes->len)
        search->truths[i] =
            evaluate_node(search, circuit_node(theory->circuit, indices_at(nodes, i)));
    if (truth_of(search, search->condition) != OPEN)
        return truth_of(search, search->condition) == LIT_TRUE;
    Node input = open_input(search);
    const Constant *constant =
        constant_at(theory->signature, atom_owner(theory->signature, input.atom));
    FOR_INDEX (position, sort_size(constant->domain)) {
        *choice_for(search, input) = constant->first_atom + position + 1;
        if (!theory->ruled_out[constant->first_atom + position] && can_be_completed(search))
            return true;
    }
    *choice_for(search, input) = 0;
    return false;
}

bool condition_may_hold(const Theory *theory, Lit condition) {
    g_autoptr(Pool) pool = pool_new();
    Fold *cone = cone_new(pool, theory->circuit);
    fold_node(cone, lit_node(condition));
    Search search = {theory,
                     condition,
                     cone,
                     POOL_MANY(pool, uint8_t, cone->visited->len),
                     POOL_MANY(pool, uint32_t, 2 * (size_t)constant_count(theory->signature)),
                     MOST_EVALUATIONS};
    // An atom that is required outright needs no search, however large its domain.
    GArray *conjuncts = pool_array(pool, sizeof(Lit));
    circuit_add_conjuncts(theory->circuit, condition, conjuncts);
    FOR_INDEX (i, conjuncts->len) {
        Lit conjunct = indices_at(conjuncts, i);
        Node node = circuit_node(theory->circuit, lit_node(conjunct));
        if (node.kind == NODE_INPUT && !lit_negated(conjunct))
            *choice_for(&search, node) = node.atom + 1;
    }
    return can_be_completed(&search);
}
