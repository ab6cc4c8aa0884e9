// In: a CTL formula, equations of the mu-calculus, or a deontic rule. Out: a verdict, with a
// counterexample or witness, by fixpoints on BDDs.
#ifndef CPLUSC_QUERY_TEMPORAL_H
#define CPLUSC_QUERY_TEMPORAL_H

#include "query/temporal/checker.h"
#include "query/temporal/dead_ends.h"

#endif
