// Answers `find`, by enumeration with blocking. Each variable is held, for the whole path, by an
// auxiliary variable of the system, as a parameter. A search then finds a path for some values that
// are not yet answers, and all the values that this path serves become answers.
#ifndef CPLUSC_QUERY_ANSWER_FIND_H
#define CPLUSC_QUERY_ANSWER_FIND_H

#include "query/result.h"

void answer_find(Task *task, Result *result);

// For a query that has no solution: remarks if it has one for some values of its free variables.
void hint_at_find(Task *outer, Result *result);

#endif
