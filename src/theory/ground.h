// In: a description. Out: the causal theory of one transition, as ground rules whose bodies are
// circuits. The grounder also turns the formulas of questions into circuits.
#ifndef CPLUSC_THEORY_GROUND_H
#define CPLUSC_THEORY_GROUND_H

#include "theory/ground/grounder.h"
#include "theory/ground/loops.h"
#include "theory/ground/numbers.h"
#include "theory/ground/theory.h"
#include "theory/ground/trace.h"

// Returns NULL after an error. With `folds` false there is no constant folding, so each rule keeps
// all the conditions of its law, as an explanation needs.
Theory *theory_ground(Pool *pool, const Description *description, Diagnostics *diagnostics,
                      const Limits *limits, bool folds);

#endif
