// The one-point rule: "for some X, c=X and F(X)" is F(c). It saves a loop over the range of X.
#ifndef CPLUSC_THEORY_GROUND_ONE_POINT_H
#define CPLUSC_THEORY_GROUND_ONE_POINT_H

#include "front/resolve.h"

// Rewrites the conjuncts without an existential variable that only carries the value of a constant
// into comparisons. Returns whether it could.
bool eliminate_variable(Pool *pool, GPtrArray *conjuncts, const Variable *variable);

#endif
