// Proves CTL formulas without the BDDs of the whole system. A lower bound for EX, EU and `diam`
// comes from a must abstraction, and IC3 shows that what is under AG holds wherever the system can
// go. Nothing can be refuted this way.
#ifndef CPLUSC_QUERY_TEMPORAL_ABSTRACTION_H
#define CPLUSC_QUERY_TEMPORAL_ABSTRACTION_H

#include "query/temporal/fixpoints.h"

typedef struct Abstraction Abstraction;

// The system must have no dead ends. The BDD store is held until `pool` is freed.
Abstraction *abstraction_new(Pool *pool, Task *task);

// Whether some state satisfies `states`.
Outcome abstraction_find_state(Abstraction *abstraction, Lit states);

// Whether `formula` is shown to hold in all of `starts`, which are initial states. With `refines`,
// more fluents become visible until it is.
bool abstraction_proves(Abstraction *abstraction, const Formula *formula, Lit starts, bool refines);

// The witness of the formula that was last proved, whose claim suits_abstraction. It has values
// only for the variables of the system. NULL if the work runs out.
Trace *abstraction_witness(Abstraction *abstraction, const Formula *formula, Lit starts);

#endif
