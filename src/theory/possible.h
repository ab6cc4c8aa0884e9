// A small search for values that make a condition true, so that the grounder does not warn of what
// cannot happen. It knows that a constant has one value at a step, and nothing of the laws.
#ifndef CPLUSC_THEORY_POSSIBLE_H
#define CPLUSC_THEORY_POSSIBLE_H

#include "theory/theory.h"

// False only if no values make `condition` true. True as well if finding out is too much work.
bool condition_may_hold(const Theory *theory, Lit condition);

#endif
