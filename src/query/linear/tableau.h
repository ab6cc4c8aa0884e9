// A symbolic tableau (Clarke, Grumberg and Hamaguchi, "Another look at LTL model checking", 1994;
// with the past, Kesten, Pnueli and Raviv, 1998). Each temporal subformula gets a flag. That of a
// future one is an obligation: where it is set, the subformula must hold. That of a past one is a
// latch. Negations are pushed inward, so an obligation is never needed to be false, and a path
// with none left satisfies the formula however it goes on.
#ifndef CPLUSC_QUERY_LINEAR_TABLEAU_H
#define CPLUSC_QUERY_LINEAR_TABLEAU_H

#include "query/linear/formula.h"

// The circuits are about step 0.
typedef struct {
    Lit initial;
    Lit finally;        // holds from some step on
    GArray *fairness;   // of Fairness: no `until` is put off for ever
    Lit is_fulfilled;   // this state meets every obligation, whatever follows it
    Lit accepts_idling; // the obligations are met if it repeats for ever, with no action
    bool is_co_safety;  // every path that satisfies the formula has a prefix that fulfils it
} Tableau;

// Adds flags and constraints to `system`. Its paths that start in `initial`, meet `fairness` and
// end up in `finally` are then those that satisfy the formula.
Tableau tableau_add(Pool *pool, System *system, const LtlFormula *formula);

#endif
