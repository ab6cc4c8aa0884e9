// In: a circuit that must hold. Out: a model, or the assumptions that failed. One incremental
// interface covers PicoSAT and CaDiCaL.
#ifndef CPLUSC_THEORY_SOLVER_H
#define CPLUSC_THEORY_SOLVER_H

#include "theory/solver/encoder.h"
#include "theory/solver/sat.h"

#endif
