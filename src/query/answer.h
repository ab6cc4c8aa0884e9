// In: a question. Out: its result. This chooses the method, and adds sanity checks and
// explanations.
#ifndef CPLUSC_QUERY_ANSWER_H
#define CPLUSC_QUERY_ANSWER_H

#include "query/answer/answer.h"

#endif
