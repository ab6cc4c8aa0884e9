// Hash-consed Boolean circuits, and traversals that rewrite or evaluate them. Every ground formula
// is a literal of such a circuit.
#ifndef CPLUSC_THEORY_CIRCUIT_H
#define CPLUSC_THEORY_CIRCUIT_H

#include "theory/circuit/circuit.h"
#include "theory/circuit/fixpoint.h"
#include "theory/circuit/fold.h"
#include "theory/circuit/simulator.h"
#include "theory/circuit/subcircuit.h"

#endif
