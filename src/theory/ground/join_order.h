// Chooses the order in which variables are bound, so that grounding is a nested-loop join and not a
// Cartesian product. Each conjunct is tested as soon as its variables are bound, and each variable
// is quantified inside the smallest subformula that has it (miniscoping).
#ifndef CPLUSC_THEORY_GROUND_JOIN_ORDER_H
#define CPLUSC_THEORY_GROUND_JOIN_ORDER_H

#include "front/resolve.h"

// One loop of a join.
typedef struct {
    const Variable *variable;
    const Expr *generator; // NULL, or `T` of a conjunct `X=T`: only its values need be tried
    const Expr *test;      // the conjuncts whose last unbound variable is this one
} Level;

typedef struct {
    const Expr *test; // the conjuncts that need none of the levels
    GArray *levels;
} Join;

// An equivalent formula, with its quantifiers miniscoped and ordered.
const Expr *plan_formula(Pool *pool, const Expr *formula);

// Enumerates the `variables` in `wanted`; the others are existential.
Join plan_join(Pool *pool, const Expr *formula, const GPtrArray *variables, Slots wanted);

#endif
