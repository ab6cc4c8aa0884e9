// A small search for values that make a condition true, so that the grounder does not warn of what
// cannot happen. It knows that a constant has one value at a step, and of the laws only what it is
// told.
#ifndef CPLUSC_THEORY_GROUND_POSSIBLE_H
#define CPLUSC_THEORY_GROUND_POSSIBLE_H

#include "theory/ground/theory.h"

typedef struct Prober Prober;

Prober *prober_new(Pool *pool, const Theory *theory);

// False only if no values make `condition` and all the `demands` true. True as well if finding out
// is too much work.
bool condition_may_hold(Prober *prober, Lit condition, const GArray *demands);

#endif
