// IC3, also called property-directed reachability (Bradley, "SAT-based model checking without
// unrolling"), on an abstraction that is refined by counterexamples. In: a reachability problem.
// Out: a shortest path, or an inductive invariant.
#ifndef CPLUSC_ENGINE_IC3_H
#define CPLUSC_ENGINE_IC3_H

#include "theory/system.h"

typedef struct {
    Outcome outcome;
    uint32_t length; // of a shortest path. Whatever the outcome, there is no shorter one
    Trace *path;     // with values for the variables alone; NULL if only its length is known
    Lit invariant;   // if there is no path and no bound. A fresh solver has checked that it is
                     // inductive
    Lit lemmas;      // the clauses of the invariant, which is these and that the target is false
} Decision;

// The path is in `pool`.
Decision ic3_decide(Pool *pool, Reachability problem, Solver solver, Work *work);

#endif
