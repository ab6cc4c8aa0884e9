// Structural hashing, and the simplification of gates as they are built.
#include "theory/circuit/circuit.h"

#include <stdlib.h>

enum {
    FIRST_BUCKETS = 1 << 12, // a power of two
    SHORT_SORT = 16, // up to this many unsorted operands, insertion sort is faster than qsort
};

Circuit *circuit_new(Pool *pool) {
    Circuit *circuit =
        POOL_INIT(pool, Circuit, pool_array(pool, sizeof(Node)), pool_array(pool, sizeof(Lit)),
                  pool_array(pool, sizeof(uint32_t)), pool_array(pool, sizeof(Lit)), 0, 0);
    g_array_set_size(circuit->nodes, 1);
    g_array_set_size(circuit->buckets, FIRST_BUCKETS);
    return circuit;
}

Circuit *circuit_copy(Pool *pool, const Circuit *circuit) {
    Circuit *copy = circuit_new(pool);
    copy->nodes->len = copy->buckets->len = 0;
    g_array_append_vals(copy->nodes, circuit->nodes->data, circuit->nodes->len);
    g_array_append_vals(copy->operands, circuit->operands->data, circuit->operands->len);
    g_array_append_vals(copy->buckets, circuit->buckets->data, circuit->buckets->len);
    return copy;
}

static uint32_t *bucket_of(const Circuit *circuit, NodeKind kind, const uint32_t *words,
                           uint32_t count) {
    uint64_t hash = kind;
    FOR_INDEX (i, count)
        hash = (hash + words[i]) * 0x9E3779B97F4A7C15U + (hash >> 32);
    return &AT(circuit->buckets, uint32_t, (hash >> 32) & (circuit->buckets->len - 1));
}

static uint32_t *bucket_of_node(const Circuit *circuit, Node node) {
    uint32_t place[] = {node.atom, node.step};
    return node.kind == NODE_INPUT
               ? bucket_of(circuit, node.kind, place, 2)
               : bucket_of(circuit, node.kind, &AT(circuit->operands, Lit, node.first), node.count);
}

static void add_buckets(Circuit *circuit) {
    uint32_t count = circuit->buckets->len;
    g_array_set_size(g_array_set_size(circuit->buckets, 0), 4 * count);
    for (uint32_t index = 1; index < circuit_size(circuit); index++) {
        uint32_t *bucket = bucket_of_node(circuit, circuit_node(circuit, index));
        AT(circuit->nodes, Node, index).next_in_bucket = *bucket;
        *bucket = index;
    }
}

static Lit add_node(Circuit *circuit, Node node, uint32_t *bucket) {
    uint32_t index = circuit_size(circuit);
    node.next_in_bucket = *bucket;
    *bucket = index;
    *(Node *)array_extend(circuit->nodes, &circuit->node_room, sizeof(Node)) = node;
    if (index > circuit->buckets->len)
        add_buckets(circuit);
    return lit_of_node(index);
}

Lit circuit_input(Circuit *circuit, uint32_t atom, uint32_t step) {
    Node input = {.kind = NODE_INPUT, .atom = atom, .step = step};
    uint32_t *bucket = bucket_of_node(circuit, input);
    for (uint32_t index = *bucket; index;) {
        Node node = circuit_node(circuit, index);
        if (node.kind == NODE_INPUT && node.atom == atom && node.step == step)
            return lit_of_node(index);
        index = node.next_in_bucket;
    }
    return add_node(circuit, input, bucket);
}

static Lit find_gate(Circuit *circuit, NodeKind kind, const Lit *operands, uint32_t count) {
    uint32_t *bucket = bucket_of(circuit, kind, operands, count);
    // A bucket lists its nodes newest first, and the gate is newer than its last operand.
    for (uint32_t index = *bucket; index > lit_node(operands[count - 1]);) {
        Node node = circuit_node(circuit, index);
        if (node.kind == kind && node.count == count &&
            memcmp(&AT(circuit->operands, Lit, node.first), operands, count * sizeof(Lit)) == 0)
            return lit_of_node(index);
        index = node.next_in_bucket;
    }
    Node gate = {.kind = kind, .first = circuit->operands->len, .count = count};
    g_array_append_vals(circuit->operands, operands, count);
    return add_node(circuit, gate, bucket);
}

Lit circuit_and(Circuit *circuit, Lit left, Lit right) {
    g_assert(lit_node(MAX(left, right)) < circuit_size(circuit));
    Lit operands[] = {MIN(left, right), MAX(left, right)};
    if (operands[0] == LIT_FALSE || left == lit_not(right))
        return LIT_FALSE;
    return operands[0] == LIT_TRUE || left == right ? operands[1]
                                                    : find_gate(circuit, NODE_AND, operands, 2);
}

Lit circuit_iff(Circuit *circuit, Lit left, Lit right) {
    Lit onward = circuit_implies(circuit, left, right);
    return circuit_and(circuit, onward, circuit_implies(circuit, right, left));
}

Lit circuit_all(Circuit *circuit, const GArray *lits) {
    uint32_t opened = gate_open(circuit);
    g_array_append_vals(circuit->pending, lits->data, lits->len);
    return gate_close_and(circuit, opened);
}

Lit circuit_any(Circuit *circuit, const Lit *lits, uint32_t count) {
    uint32_t opened = gate_open(circuit);
    g_array_append_vals(circuit->pending, lits, count);
    return gate_close_or(circuit, opened);
}

static void sort_lits(Lit *lits, uint32_t count) {
    uint32_t sorted = 1;
    while (sorted < count && lits[sorted - 1] <= lits[sorted])
        sorted++;
    if (count > sorted + SHORT_SORT) {
        qsort(lits, count, sizeof(Lit), compare_indices);
        return;
    }
    for (uint32_t i = sorted; i < count; i++) {
        Lit lit = lits[i];
        uint32_t place = i;
        for (; place > 0 && lits[place - 1] > lit; place--)
            lits[place] = lits[place - 1];
        lits[place] = lit;
    }
}

static Lit conjoin(Circuit *circuit, Lit *operands, uint32_t count) {
    uint32_t kept = 0;
    FOR_INDEX (i, count) {
        if (operands[i] == LIT_FALSE)
            return LIT_FALSE;
        if (operands[i] != LIT_TRUE)
            operands[kept++] = operands[i];
    }
    sort_lits(operands, kept);
    uint32_t distinct = MIN(kept, 1);
    for (uint32_t i = 1; i < kept; i++) {
        if (operands[i] == lit_not(operands[distinct - 1]))
            return LIT_FALSE;
        if (operands[i] != operands[distinct - 1])
            operands[distinct++] = operands[i];
    }
    if (distinct <= 1)
        return distinct ? operands[0] : LIT_TRUE;
    return find_gate(circuit, NODE_AND, operands, distinct);
}

Lit gate_close_and(Circuit *circuit, uint32_t opened) {
    g_assert(opened <= circuit->pending->len);
    uint32_t count = circuit->pending->len - opened;
    Lit gate = count ? conjoin(circuit, &AT(circuit->pending, Lit, opened), count) : LIT_TRUE;
    circuit->pending->len = opened;
    return gate;
}

Lit gate_close_or(Circuit *circuit, uint32_t opened) {
    for (uint32_t i = opened; i < circuit->pending->len; i++)
        AT(circuit->pending, Lit, i) ^= 1;
    return lit_not(gate_close_and(circuit, opened));
}

// Duplicate operands are kept: at most one of (p, p) means that p is false.
Lit gate_close_at_most_one(Circuit *circuit, uint32_t opened) {
    g_assert(opened <= circuit->pending->len);
    uint32_t count = 0;
    uint32_t certain = 0;
    for (uint32_t i = opened; i < circuit->pending->len; i++) {
        Lit operand = AT(circuit->pending, Lit, i);
        certain += operand == LIT_TRUE;
        if (!lit_is_constant(operand))
            AT(circuit->pending, Lit, opened + count++) = operand;
    }
    circuit->pending->len = opened + count;
    if (certain == 1)
        return lit_not(gate_close_or(circuit, opened));
    circuit->pending->len = opened;
    if (certain > 1 || count < 2)
        return certain > 1 ? LIT_FALSE : LIT_TRUE;
    Lit *operands = &AT(circuit->pending, Lit, opened);
    if (count == 2)
        return lit_not(circuit_and(circuit, operands[0], operands[1]));
    sort_lits(operands, count);
    return find_gate(circuit, NODE_AT_MOST_ONE, operands, count);
}

GArray *circuit_conjuncts(const Circuit *circuit, Lit lit) {
    g_assert(lit_node(lit) < circuit_size(circuit));
    GArray *conjuncts = indices_new();
    g_autoptr(GArray) stack = indices_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    indices_add(stack, lit);
    while (stack->len > 0) {
        lit = indices_at(stack, --stack->len);
        if (lit == LIT_TRUE || !g_hash_table_add(seen, GUINT_TO_POINTER(lit)))
            continue;
        Node node = circuit_node(circuit, lit_node(lit));
        if (lit_negated(lit) || node.kind != NODE_AND) {
            indices_add(conjuncts, lit);
            continue;
        }
        for (uint32_t i = node.count; i-- > 0;)
            indices_add(stack, circuit_operand(circuit, node, i));
    }
    return conjuncts;
}

bool circuit_has_conjunct(const Circuit *circuit, Lit whole, Lit part) {
    Node node = circuit_node(circuit, lit_node(whole));
    if (node.kind != NODE_AND || lit_negated(whole))
        return whole == part;
    FOR_OPERANDS (operand, circuit, node) {
        if (operand == part)
            return true;
    }
    return whole == part;
}

// A bucket lists its nodes newest first, so each node dropped is at the head of its own.
void circuit_truncate(Circuit *circuit, uint32_t size) {
    g_assert(size >= 1);
    while (circuit_size(circuit) > size) {
        Node node = circuit_node(circuit, circuit_size(circuit) - 1);
        *bucket_of_node(circuit, node) = node.next_in_bucket;
        circuit->operands->len -= node_operand_count(node);
        circuit->nodes->len--;
    }
}

Lit circuit_other_conjuncts(Circuit *circuit, Lit lit, Lit known) {
    g_autoptr(GArray) conjuncts = circuit_conjuncts(circuit, lit);
    g_autoptr(GArray) given = circuit_conjuncts(circuit, known);
    g_array_sort(given, compare_indices);
    uint32_t opened = gate_open(circuit);
    FOR_VALUE (Lit, conjunct, conjuncts) {
        if (!g_array_binary_search(given, &conjunct, compare_indices, NULL))
            gate_add(circuit, conjunct);
    }
    return gate_close_and(circuit, opened);
}
