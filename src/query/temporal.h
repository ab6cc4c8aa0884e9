// CTL, the mu-calculus and deontic rules: fixpoints over the reachable states, on BDDs.
#ifndef CPLUSC_QUERY_TEMPORAL_H
#define CPLUSC_QUERY_TEMPORAL_H

#include "query/result.h"

typedef struct Checker Checker;

Checker *checker_new(Inquiry *inquiry, const Question *question);
// Gives the BDD store back. The checker may be NULL, or closed already.
void checker_close(Checker *checker);
// For the current values of the `by` variables.
void checker_judge(Checker *checker, Result *result);

// These add warnings to the result, once all the verdicts are in.
void checker_warn_of_dead_end(const Checker *checker, Result *result);
void checker_find_unfair_state(Checker *checker, Result *result, uint64_t budget);
void checker_find_vacuous_parts(Checker *checker, Result *result, uint64_t budget);

// A path from an initial state to a dead end. NULL if there is none, or the work runs out.
const Trace *find_reachable_dead_end(Inquiry *inquiry);

#endif
