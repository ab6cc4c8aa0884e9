// In: a causal theory. Out: its transition system, by completion, as circuits for the states and
// the transitions. A condition on paths can be restated as a reachability problem over it.
#ifndef CPLUSC_THEORY_SYSTEM_H
#define CPLUSC_THEORY_SYSTEM_H

#include "theory/system/choice.h"
#include "theory/system/reachability.h"
#include "theory/system/system.h"

#endif
