// Dead ends, the states without a successor, as a circuit. An export needs this because its
// language cannot quantify over successors.
#ifndef CPLUSC_QUERY_TEMPORAL_DEAD_ENDS_H
#define CPLUSC_QUERY_TEMPORAL_DEAD_ENDS_H

#include "query/model.h"

// Whether a SAT solver can show that every state has a self-loop in which no action occurs. If so,
// there is no dead end.
bool can_always_idle(Task *task);

// Exact on the reachable states. NO_LIT after an error.
Lit dead_ends_circuit(Task *task);

// The condition that no action occurs at step 0.
Lit idle_event_circuit(const System *system);

// The condition that each state variable has the same value at steps 0 and 1.
Lit same_state_circuit(const System *system);

#endif
