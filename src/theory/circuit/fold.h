// Computes a result for a circuit node from those of its operands, once, and without recursion.
#ifndef CPLUSC_THEORY_CIRCUIT_FOLD_H
#define CPLUSC_THEORY_CIRCUIT_FOLD_H

#include "theory/circuit/circuit.h"

typedef struct Fold Fold;

// The results of the node's operands are ready. Any result but NO_INDEX will do.
typedef uint32_t FoldVisitor(Fold *fold, uint32_t index, Node node);

// What an input is to be replaced by.
typedef Lit Replacement(void *context, Node input, Lit own);

struct Fold {
    Circuit *circuit;
    FoldVisitor *visit;
    void *context;
    Replacement *replace;
    uint32_t *results; // plus one, so that fresh memory means "not yet"
    uint32_t capacity;
    GArray *visited; // in an order in which operands come first
    GArray *stack;
    bool abandoned; // set by the visitor, to stop without recording its result
};

Fold *fold_new(Pool *pool, Circuit *circuit, FoldVisitor *visit, void *context);

// NO_INDEX if abandoned.
uint32_t fold_node(Fold *fold, uint32_t node);
void fold_reset(Fold *fold);

// NO_INDEX if the node has not been visited.
static inline uint32_t fold_result(const Fold *fold, uint32_t node) {
    return node < fold->capacity ? fold->results[node] - 1 : NO_INDEX;
}
void fold_set(Fold *fold, uint32_t node, uint32_t result);

// A fold that only fills `visited`.
Fold *cone_new(Pool *pool, Circuit *circuit);

// A fold that rebuilds gates over other inputs. With constant inputs, it evaluates.
Fold *rewriter_new(Pool *pool, Circuit *circuit, Replacement *replace, void *context);

// For a rewriter that only replaces the nodes that fold_set has given a result.
Lit keep_input(void *context, Node input, Lit own);

// For folds whose results are literals.
static inline Lit fold_lit(Fold *fold, Lit lit) {
    uint32_t result = fold_result(fold, lit_node(lit));
    return lit_flip(result != NO_INDEX ? result : fold_node(fold, lit_node(lit)), lit_negated(lit));
}

// The gate `node` over the results of its operands, built in `target`.
Lit fold_rebuild(const Fold *fold, Node node, Circuit *target);

#endif
