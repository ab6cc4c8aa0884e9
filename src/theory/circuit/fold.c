// The iterative traversal behind every fold, and the two common folds.
#include "theory/circuit/fold.h"

#include "base/cancel.h"

// Rewriting a smaller circuit takes too little time to need cancelling.
enum { LEAST_CANCELLED = 100000 };

typedef struct {
    uint32_t node, next_operand;
} Frame;

static void free_results(void *fold) {
    g_free(((Fold *)fold)->results);
}

Fold *fold_new(Pool *pool, Circuit *circuit, FoldVisitor *visit, void *context) {
    Fold *fold = POOL_INIT(pool, Fold, .circuit = circuit, .visit = visit, .context = context,
                           .visited = pool_array(pool, sizeof(uint32_t)),
                           .stack = pool_array(pool, sizeof(Frame)));
    return pool_adopt(pool, fold, free_results);
}

void fold_set(Fold *fold, uint32_t node, uint32_t result) {
    if (node >= fold->capacity) {
        uint32_t capacity = MAX(2 * node, 256);
        uint32_t *results = g_new0(uint32_t, capacity);
        if (fold->results)
            memcpy(results, fold->results, fold->capacity * sizeof(uint32_t));
        g_free(fold->results);
        fold->results = results;
        fold->capacity = capacity;
    }
    fold->results[node] = result + 1;
    REFILL(fold->visited, &fold->visited_room, uint32_t, node);
}

void fold_reset(Fold *fold) {
    FOR_VALUE (uint32_t, index, fold->visited)
        fold->results[index] = 0;
    fold->visited->len = 0;
}

uint32_t fold_node(Fold *fold, uint32_t node) {
    g_assert(node < circuit_size(fold->circuit));
    uint32_t base = fold->stack->len;
    Frame frame = {node, 0};
    fold->abandoned = false;
    bool polls = fold->replace && circuit_size(fold->circuit) >= LEAST_CANCELLED;
    while (fold_result(fold, node) == NO_INDEX) {
        // Any literal will do, as a cancelled call discards what it has made.
        if (polls && cancel_construction()) {
            fold_set(fold, node, LIT_FALSE);
            break;
        }
        Node current = circuit_node(fold->circuit, frame.node);
        bool decided = false;
        uint32_t missing = NO_INDEX;
        for (; frame.next_operand < node_operand_count(current) && !decided; frame.next_operand++) {
            Lit operand = circuit_operand(fold->circuit, current, frame.next_operand);
            uint32_t result = fold_result(fold, lit_node(operand));
            if (result == NO_INDEX) {
                missing = lit_node(operand);
                break;
            }
            // A rewriter skips the remaining operands of a conjunction once one is false.
            decided = fold->replace && current.kind == NODE_AND &&
                      lit_flip(result, lit_negated(operand)) == LIT_FALSE;
        }
        if (missing != NO_INDEX) {
            REFILL(fold->stack, &fold->stack_room, Frame, frame.node, frame.next_operand);
            frame = (Frame){missing, 0};
            continue;
        }
        uint32_t result = decided ? LIT_FALSE : fold->visit(fold, frame.node, current);
        if (fold->abandoned)
            break;
        fold_set(fold, frame.node, result);
        if (fold->stack->len > base)
            frame = AT(fold->stack, Frame, --fold->stack->len);
    }
    fold->stack->len = base;
    return fold_result(fold, node);
}

static uint32_t note_visit(Fold *fold, G_GNUC_UNUSED uint32_t index, G_GNUC_UNUSED Node node) {
    return fold->visited->len;
}

Fold *cone_new(Pool *pool, Circuit *circuit) {
    return fold_new(pool, circuit, note_visit, NULL);
}

static uint32_t rewrite_node(Fold *fold, uint32_t index, Node node) {
    if (node.kind <= NODE_INPUT)
        return node.kind == NODE_FALSE ? LIT_FALSE
                                       : fold->replace(fold->context, node, lit_of_node(index));
    Circuit *circuit = fold->circuit;
    uint32_t opened = gate_open(circuit);
    FOR_OPERANDS (operand, circuit, node) {
        Lit result = lit_flip(fold_result(fold, lit_node(operand)), lit_negated(operand));
        if (result != (node.kind == NODE_AND ? LIT_TRUE : LIT_FALSE))
            gate_add(circuit, result);
    }
    return node.kind == NODE_AND ? gate_close_and(circuit, opened)
                                 : gate_close_at_most_one(circuit, opened);
}

Fold *rewriter_new(Pool *pool, Circuit *circuit, Replacement *replace, void *context) {
    Fold *fold = fold_new(pool, circuit, rewrite_node, context);
    fold->replace = replace;
    return fold;
}

Lit keep_input(G_GNUC_UNUSED void *context, G_GNUC_UNUSED Node input, Lit own) {
    return own;
}
