// CCalc's proof that there is no plan, `maxstep :: any`: the given invariant holds at the start, is
// kept by every transition, and excludes the goal.
#ifndef CPLUSC_QUERY_ANSWER_UNSOLVABLE_H
#define CPLUSC_QUERY_ANSWER_UNSOLVABLE_H

#include "query/result.h"

void answer_unsolvable(Searcher *searcher, Result *result);

#endif
