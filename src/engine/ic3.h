// IC3, also called property-directed reachability (Bradley, "SAT-based model checking without
// unrolling"). In: a reachability problem. Out: the length of a shortest path, or an inductive
// invariant.
#ifndef CPLUSC_ENGINE_IC3_H
#define CPLUSC_ENGINE_IC3_H

#include "engine/ic3/ic3.h"

#endif
