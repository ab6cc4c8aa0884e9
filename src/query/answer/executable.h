// Decides whether an act can be performed in every reachable state where it is obliged. That asks
// for a transition from each of many states, which BDDs can say but only for small systems. So
// this guesses Skolem functions for the event and the next state, and refines them by
// counterexamples (Janota and Marques-Silva, "Abstraction-based algorithm for 2QBF", 2011).
#ifndef CPLUSC_QUERY_ANSWER_EXECUTABLE_H
#define CPLUSC_QUERY_ANSWER_EXECUTABLE_H

#include "query/result.h"

void answer_executable(Task *task, const Norm *norm, Result *result);

#endif
