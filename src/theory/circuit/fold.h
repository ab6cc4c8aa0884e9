// A fold is a memoised bottom-up traversal of a circuit: it computes each node's result from those
// of its operands. It keeps its own stack, as a circuit can be deeper than the C stack.
#ifndef CPLUSC_THEORY_CIRCUIT_FOLD_H
#define CPLUSC_THEORY_CIRCUIT_FOLD_H

#include "theory/circuit/circuit.h"

typedef struct Fold Fold;

// Computes the result of a node whose operands have theirs. It must not return NO_INDEX.
typedef uint32_t FoldVisitor(Fold *fold, uint32_t index, Node node);

// Returns the literal that replaces an input. `own` is the literal of the input itself.
typedef Lit Replacement(void *context, Node input, Lit own);

struct Fold {
    Circuit *circuit;
    FoldVisitor *visit;
    void *context;
    Replacement *replace;
    uint32_t *results; // by node: the result plus one, so that 0 means not visited
    uint32_t capacity;
    GArray *visited; // the nodes that have a result, operands first
    GArray *stack;
    uint32_t visited_room, stack_room; // for REFILL
    bool abandoned;                    // set by the visitor, to stop without recording its result
};

Fold *fold_new(Pool *pool, Circuit *circuit, FoldVisitor *visit, void *context);

// Visits the nodes under `node` that have no result yet. Returns its result, or NO_INDEX if the
// visitor abandoned the fold.
uint32_t fold_node(Fold *fold, uint32_t node);
void fold_reset(Fold *fold);

// NO_INDEX if the node has not been visited.
static inline uint32_t fold_result(const Fold *fold, uint32_t node) {
    return node < fold->capacity ? fold->results[node] - 1 : NO_INDEX;
}
void fold_set(Fold *fold, uint32_t node, uint32_t result);

// A fold that collects the cone of influence in `visited`. The result of a node is its position
// there.
Fold *cone_new(Pool *pool, Circuit *circuit);

// A fold that substitutes for inputs and rebuilds the gates above them. If all replacements are
// constants, it evaluates.
Fold *rewriter_new(Pool *pool, Circuit *circuit, Replacement *replace, void *context);

// For a rewriter that only replaces the nodes that fold_set has given a result.
Lit keep_input(void *context, Node input, Lit own);

// For folds whose results are literals.
static inline Lit fold_lit(Fold *fold, Lit lit) {
    uint32_t result = fold_result(fold, lit_node(lit));
    return lit_flip(result != NO_INDEX ? result : fold_node(fold, lit_node(lit)), lit_negated(lit));
}

#endif
