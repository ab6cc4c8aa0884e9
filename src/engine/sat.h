// Bounded model checking. In: a transition system, and a condition on paths of one length. Out:
// such a path, or none. It also checks the inductive invariants of the other engines.
#ifndef CPLUSC_ENGINE_SAT_H
#define CPLUSC_ENGINE_SAT_H

#include "engine/sat/certificate.h"
#include "engine/sat/unrolling.h"

#endif
