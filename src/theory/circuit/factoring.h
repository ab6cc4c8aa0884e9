// Factors a disjunction of products: (a & b) | (a & c) becomes a & (b | c). For example, "c has the
// value of some d(X)" is ground as a disjunction over X of disjunctions over the values v of `c=v &
// d(X)=v`. Factored by `c=v`, it has gates for "some d(X)=v", which every other c shares.
#ifndef CPLUSC_THEORY_CIRCUIT_FACTORING_H
#define CPLUSC_THEORY_CIRCUIT_FACTORING_H

#include "theory/circuit/circuit.h"

// Equivalent to gate_close_or, but factors the gate if most of its products share factors.
Lit gate_close_factored_or(Circuit *circuit, uint32_t opened);

#endif
