// Decides a property for each row of its `by` table, and for one binding of its variables in each
// orbit of interchangeable objects.
#ifndef CPLUSC_QUERY_ANSWER_PROPERTY_H
#define CPLUSC_QUERY_ANSWER_PROPERTY_H

#include "query/result.h"

void answer_property(Searcher *searcher, Result *result);

#endif
