// Looks for a fair path, by a portfolio of bounded search for lassos, IC3 on liveness as safety,
// and fixpoints on BDDs.
#ifndef CPLUSC_QUERY_LINEAR_FAIR_SEARCH_H
#define CPLUSC_QUERY_LINEAR_FAIR_SEARCH_H

#include "query/search.h"

// The trace is a lasso, or a finite path to one of the ends. It has values only for the variables
// of the system, and has not been checked.
SearchResult search_fair_path(Task *task, Liveness problem);

#endif
