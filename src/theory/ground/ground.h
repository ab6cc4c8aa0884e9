// Grounds a whole description.
#ifndef CPLUSC_THEORY_GROUND_GROUND_H
#define CPLUSC_THEORY_GROUND_GROUND_H

#include "theory/ground/theory.h"

// Returns NULL after an error. With `folds` false there is no constant folding, so each rule keeps
// all the conditions of its law, as an explanation needs.
Theory *theory_ground(Pool *pool, const Description *description, Diagnostics *diagnostics,
                      const Limits *limits, bool folds);

#endif
