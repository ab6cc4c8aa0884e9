// Factors a disjunction of products: (a & b) | (a & c) becomes a & (b | c). For example, "c has the
// value of some d(X)" is ground as a disjunction over X of disjunctions over the values v of `c=v &
// d(X)=v`. Factored by `c=v`, it has gates for "some d(X)=v", which every other c shares.
#include "theory/circuit/circuit.h"

// A factor that occurs in fewer products saves no gate.
enum { LEAST_DISJUNCTS = 3 };

typedef struct {
    Lit shared, other;
} Product;

static bool is_gate(const Circuit *circuit, Lit lit, bool negated) {
    return lit_negated(lit) == negated && circuit_node(circuit, lit_node(lit)).kind == NODE_AND;
}

// Returns false unless `sum` is a disjunction of conjunctions of two.
static bool add_products(const Circuit *circuit, Lit sum, GArray *products) {
    if (!is_gate(circuit, sum, true))
        return false;
    Node gate = circuit_node(circuit, lit_node(sum));
    FOR_OPERANDS (operand, circuit, gate) {
        Lit lit = lit_not(operand);
        Node pair = circuit_node(circuit, lit_node(lit));
        if (!is_gate(circuit, lit, false) || pair.count != 2)
            return false;
        APPEND(products, Product, circuit_operand(circuit, pair, 0),
               circuit_operand(circuit, pair, 1));
    }
    return true;
}

static uint32_t uses_of(GHashTable *uses, Lit lit) {
    return index_map_get(uses, lit) + 1;
}

// Puts the commoner factor of each product first; returns false if that would save little.
static bool choose_shared(GArray *products) {
    g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
    FOR_VALUE (Product, product, products) {
        index_map_set(uses, product.shared, uses_of(uses, product.shared));
        index_map_set(uses, product.other, uses_of(uses, product.other));
    }
    uint32_t sharing = 0;
    FOR_ELEMENT (Product, product, products) {
        if (uses_of(uses, product->other) > uses_of(uses, product->shared))
            *product = (Product){product->other, product->shared};
        sharing += uses_of(uses, product->shared) >= LEAST_DISJUNCTS;
    }
    return sharing > products->len / 2;
}

Lit gate_close_factored_or(Circuit *circuit, uint32_t opened) {
    GArray *pending = circuit->pending;
    if (pending->len - opened < LEAST_DISJUNCTS)
        return gate_close_or(circuit, opened);
    g_autoptr(GArray) products = ARRAY_OF(Product);
    for (uint32_t i = opened; i < pending->len; i++) {
        if (!add_products(circuit, indices_at(pending, i), products))
            return gate_close_or(circuit, opened);
    }
    if (!choose_shared(products))
        return gate_close_or(circuit, opened);
    g_array_sort(products, compare_indices); // by `shared`, the first member
    g_array_set_size(pending, opened);
    for (uint32_t i = 0; i < products->len;) {
        Lit shared = AT(products, Product, i).shared;
        uint32_t others = gate_open(circuit);
        for (; i < products->len && AT(products, Product, i).shared == shared; i++)
            gate_add(circuit, AT(products, Product, i).other);
        Lit some_other = gate_close_or(circuit, others);
        gate_add(circuit, circuit_and(circuit, shared, some_other));
    }
    return gate_close_or(circuit, opened);
}
