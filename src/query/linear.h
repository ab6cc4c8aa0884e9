// In: an LTL property. Out: a verdict, with a lasso or a finite path as the counterexample. The
// system is multiplied with a tableau for the negation. A safety property is then an invariant, and
// any other says that the product has no fair path.
#ifndef CPLUSC_QUERY_LINEAR_H
#define CPLUSC_QUERY_LINEAR_H

#include "query/result.h"

typedef struct LinearChecker LinearChecker;

LinearChecker *linear_checker_new(Task *task, const Question *question);

// Sets the verdict and path of `result`, for the current values of the `by` variables.
void linear_judge(LinearChecker *checker, Result *result);

// Adds the warning to the result, once all the verdicts are in. The search has a budget of its own.
void linear_warn_of_dead_end(LinearChecker *checker, Result *result);

// Whether the property is found to hold with another claim. `context` is the checker.
bool linear_claim_holds(const Expr *claim, void *context);

// The LTL formula that says the same as a CTL formula, or NULL if that is not in the fragment that
// the two have in common (Maidl, "The common fragment of CTL and LTL", 2000).
const Expr *ltl_of_ctl(Pool *pool, const Expr *formula);

#endif
