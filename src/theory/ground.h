// In: a description. Out: the causal theory of one transition, as ground rules whose bodies are
// circuits. The grounder also turns the formulas of questions into circuits.
#ifndef CPLUSC_THEORY_GROUND_H
#define CPLUSC_THEORY_GROUND_H

#include "theory/ground/ground.h"
#include "theory/ground/grounder.h"
#include "theory/ground/theory.h"
#include "theory/ground/trace.h"

#endif
