// The least solution of monotone Boolean equations, as a circuit without cycles.
#ifndef CPLUSC_THEORY_CIRCUIT_FIXPOINT_H
#define CPLUSC_THEORY_CIRCUIT_FIXPOINT_H

#include "theory/circuit/fold.h"

// The input with this step and the atom i is the unknown x(i).
enum { UNKNOWN_STEP = 5 };

// Solves x(i) = sides[i], and replaces each side by its solution, which has no unknowns. Returns
// false if the circuit would exceed `most_gates`.
bool circuit_least_fixpoint(Circuit *circuit, Lit *sides, uint32_t count, uint64_t most_gates);

#endif
