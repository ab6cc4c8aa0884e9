// "c has the value of some d(X)" comes out as a disjunction, over X, of disjunctions over the
// values. Turned inside out, it shares "some d(X) has the value v" with every other c, and is far
// smaller.
#ifndef CPLUSC_THEORY_CIRCUIT_FACTORING_H
#define CPLUSC_THEORY_CIRCUIT_FACTORING_H

#include "theory/circuit/circuit.h"

// As gate_close_or.
Lit gate_close_factored_or(Circuit *circuit, uint32_t opened);

#endif
