// Remarks that suggest what to try after an unwanted verdict. Each search for one has a budget of
// its own, and gives no remark if that runs out.
#ifndef CPLUSC_QUERY_ANSWER_HINTS_H
#define CPLUSC_QUERY_ANSWER_HINTS_H

#include "query/result.h"

// For a query with no solution within its bound. Returns whether it has a longer one.
bool hint_at_longer_solution(Task *outer, Result *result, bool is_wanted);
// For a counterexample that is a lasso in which nobody acts.
void hint_at_fairness(Task *outer, Result *result);

#endif
