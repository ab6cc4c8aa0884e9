// In: a query, bounded property or invariant. Out: its shortest paths, or a proof that there are
// none, from a portfolio of the engines.
#ifndef CPLUSC_QUERY_SEARCH_H
#define CPLUSC_QUERY_SEARCH_H

#include "query/search/paths.h"
#include "query/search/search.h"

#endif
