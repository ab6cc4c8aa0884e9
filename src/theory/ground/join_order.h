// Chooses the order in which variables are bound, so that grounding is a join and not a product:
// each conjunct is tested as soon as it can be, and each variable is quantified inside the
// smallest subformula that has it.
#ifndef CPLUSC_THEORY_GROUND_JOIN_ORDER_H
#define CPLUSC_THEORY_GROUND_JOIN_ORDER_H

#include "front/resolve.h"

typedef struct {
    const Variable *variable;
    const Expr *generator; // NULL, or a term whose values are the only ones worth trying
    const Expr *test;      // the conjuncts that this variable completes
} Level;

typedef struct {
    const Expr *test; // the conjuncts that need none of the levels
    GArray *levels;
} Join;

const Expr *plan_formula(Pool *pool, const Expr *formula);

// Enumerates the `variables` in `wanted`; the others are existential.
Join plan_join(Pool *pool, const Expr *formula, const GPtrArray *variables, Slots wanted);

#endif
