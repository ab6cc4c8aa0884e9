// The states that have no successor, as a circuit, for a language that has no quantifiers.
#ifndef CPLUSC_QUERY_TEMPORAL_DEAD_ENDS_H
#define CPLUSC_QUERY_TEMPORAL_DEAD_ENDS_H

#include "query/model.h"

// Whether every state is known to lead to itself when nobody acts, so that there is no dead end.
bool can_always_idle(Inquiry *inquiry);

// Exact on the reachable states. NO_LIT after an error.
Lit dead_ends_circuit(Inquiry *inquiry);

// The variables of an event say that no action occurs.
Lit idle_event_circuit(const System *system);

// Each variable of a state keeps its value from step 0 to step 1.
Lit same_state_circuit(const System *system);

#endif
