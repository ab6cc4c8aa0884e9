// A ground LTL formula, as a hash-consed graph. Its only operators are `and`, X, U, Y and S.
#ifndef CPLUSC_QUERY_LINEAR_FORMULA_H
#define CPLUSC_QUERY_LINEAR_FORMULA_H

#include "query/search.h"

// Twice a node's index, plus one if negated. Node 0 is the atom false.
typedef uint32_t Ltl;
enum { LTL_FALSE = 0, LTL_TRUE = 1 };

typedef enum {
    LTL_STATE_ATOM,
    LTL_ACTION_ATOM,
    LTL_AND,
    LTL_NEXT,
    LTL_UNTIL,
    LTL_YESTERDAY,
    LTL_SINCE
} LtlKind;

typedef struct {
    LtlKind kind;
    Ltl left, right; // of earlier nodes; a unary operator has only the left
    Lit lit, idle;   // of an atom: its truth on a transition, and in the loop of a dead end
} LtlNode;

typedef struct {
    GArray *nodes;
    Ltl root;
} LtlFormula;

static inline Ltl ltl_not(Ltl formula) {
    return formula ^ 1;
}
static inline bool ltl_is_negated(Ltl formula) {
    return formula & 1;
}

// The top node, with a negation passed on to its operands and its circuits. It is then the dual
// operator that applies: `or`, release, or the weak forms of Y and S.
LtlNode ltl_top(const LtlFormula *formula, Ltl part);

// The free variables of `claim` are the `parameters` or are bound in their task. Without
// `has_dead_ends`, `idle` is left false. It means nothing after an error.
LtlFormula ltl_ground(const Parameters *parameters, const Expr *claim, bool has_dead_ends);

#endif
