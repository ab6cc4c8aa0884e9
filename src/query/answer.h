// In: a question. Out: its result. This chooses the method, and adds sanity checks and
// explanations.
#ifndef CPLUSC_QUERY_ANSWER_H
#define CPLUSC_QUERY_ANSWER_H

#include "query/result.h"

// NULL if the question turns out to be bad input.
Result *answer(Pool *pool, Model *model, const Question *question);

// Whether the first step in answering is the work of prepare_reachable_space.
bool starts_from_reachable_space(const Model *model, const Question *question);

#endif
