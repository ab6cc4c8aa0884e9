// In: conditions that no path meets. Out: a minimal unsatisfiable subset of those conditions and
// the laws, in the user's terms.
#ifndef CPLUSC_QUERY_EXPLAIN_H
#define CPLUSC_QUERY_EXPLAIN_H

#include "query/explain/conflict.h"
#include "query/explain/selectors.h"

#endif
