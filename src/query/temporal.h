// CTL, the mu-calculus and deontic rules: fixpoints over the reachable states, on BDDs.
#ifndef CPLUSC_QUERY_TEMPORAL_H
#define CPLUSC_QUERY_TEMPORAL_H

#include "query/result.h"

typedef struct Checker Checker;

// `pool` holds the BDD store, so it should be freed as soon as the verdicts are in.
Checker *checker_new(Pool *pool, Inquiry *inquiry, const Question *question);

// For the current values of the `by` variables.
void checker_judge(Checker *checker, Result *result);

#endif
