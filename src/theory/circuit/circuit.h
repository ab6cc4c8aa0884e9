// A hash-consed Boolean circuit: an and-inverter graph with gates of any width, plus at-most-one
// gates. Equal gates are one node. A gate's operands have smaller indices than the gate, so the
// order of nodes is topological.
#ifndef CPLUSC_THEORY_CIRCUIT_CIRCUIT_H
#define CPLUSC_THEORY_CIRCUIT_CIRCUIT_H

#include "base/pool.h"

// Twice a node's index, plus one if negated.
typedef uint32_t Lit;
enum { LIT_FALSE = 0, LIT_TRUE = 1 };
#define NO_LIT UINT32_MAX

typedef enum { NODE_FALSE, NODE_INPUT, NODE_AND, NODE_AT_MOST_ONE } NodeKind;

typedef struct {
    NodeKind kind;
    union {
        struct {
            uint32_t first, count;
        }; // a gate's operands
        struct {
            uint32_t atom, step;
        }; // an input
    };
    uint32_t next_in_bucket;
} Node;

typedef struct {
    GArray *nodes;                    // node 0 is the constant false
    GArray *operands;                 // of all gates; those of one gate are adjacent and sorted
    GArray *buckets;                  // the hash table: the newest node of each chain, or 0
    GArray *pending;                  // the operands of the gates being built
    uint32_t node_room, pending_room; // for REFILL
} Circuit;

static inline Lit lit_not(Lit lit) {
    return lit ^ 1;
}
static inline Lit lit_flip(Lit lit, bool negate) {
    return lit ^ negate;
}
static inline bool lit_negated(Lit lit) {
    return lit & 1;
}
static inline uint32_t lit_node(Lit lit) {
    return lit >> 1;
}
static inline Lit lit_of_node(uint32_t node) {
    return node << 1;
}
static inline bool lit_is_constant(Lit lit) {
    return lit <= LIT_TRUE;
}

Circuit *circuit_new(Pool *pool);

// Literals mean the same in the copy.
Circuit *circuit_copy(Pool *pool, const Circuit *circuit);

static inline uint32_t circuit_size(const Circuit *circuit) {
    return circuit->nodes->len;
}
static inline Node circuit_node(const Circuit *circuit, uint32_t node) {
    return AT(circuit->nodes, Node, node);
}
static inline uint32_t node_operand_count(Node node) {
    return node.kind >= NODE_AND ? node.count : 0;
}
static inline Lit circuit_operand(const Circuit *circuit, Node gate, uint32_t position) {
    return AT(circuit->operands, Lit, gate.first + position);
}

// Visits the operands of a node. The circuit may grow meanwhile.
#define FOR_OPERANDS(operand, circuit, node)                                                       \
    for (Lit operand = 0, operand##_at = 0;                                                        \
         operand##_at < node_operand_count(node) &&                                                \
         (operand = circuit_operand(circuit, node, operand##_at), true);                           \
         operand##_at++)

Lit circuit_input(Circuit *circuit, uint32_t atom, uint32_t step);
Lit circuit_and(Circuit *circuit, Lit left, Lit right);
Lit circuit_iff(Circuit *circuit, Lit left, Lit right);
Lit circuit_all(Circuit *circuit, const GArray *lits);
Lit circuit_any(Circuit *circuit, const Lit *lits, uint32_t count);
static inline Lit circuit_or(Circuit *circuit, Lit left, Lit right) {
    return lit_not(circuit_and(circuit, lit_not(left), lit_not(right)));
}
static inline Lit circuit_implies(Circuit *circuit, Lit left, Lit right) {
    return circuit_or(circuit, lit_not(left), right);
}

// A gate of any width is built by gate_open, gate_add for each operand, and a gate_close function.
// These calls nest, so an operand may be built while the gate is open.
static inline uint32_t gate_open(const Circuit *circuit) {
    return circuit->pending->len;
}
static inline void gate_add(Circuit *circuit, Lit operand) {
    REFILL(circuit->pending, &circuit->pending_room, Lit, operand);
}
Lit gate_close_and(Circuit *circuit, uint32_t opened);
Lit gate_close_or(Circuit *circuit, uint32_t opened);
Lit gate_close_at_most_one(Circuit *circuit, uint32_t opened);

// The distinct conjuncts of `lit`, with nested conjunctions flattened. The caller frees the array.
GArray *circuit_conjuncts(const Circuit *circuit, Lit lit);

// The conjunction of those conjuncts of `lit` that `known` does not have.
Lit circuit_other_conjuncts(Circuit *circuit, Lit lit, Lit known);

// Whether `part` is `whole` or one of its direct conjuncts.
bool circuit_has_conjunct(const Circuit *circuit, Lit whole, Lit part);

// Drops the nodes made since the circuit had `size` of them.
void circuit_truncate(Circuit *circuit, uint32_t size);

// Equivalent to gate_close_or, but factors the gate if most of its products share factors.
Lit gate_close_factored_or(Circuit *circuit, uint32_t opened);

#endif
