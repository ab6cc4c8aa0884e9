// Delta queries, as in incremental view maintenance: formulas that start from the entries that a
// step has touched, and find where another formula has changed its truth.
#ifndef CPLUSC_RUN_LIFTED_DELTA_H
#define CPLUSC_RUN_LIFTED_DELTA_H

#include "run/lifted/form.h"

// True at least where `formula`, which is about a state, was false before the step and is true
// after it; without `rising`, the reverse.
const Form *delta_of(Pool *pool, const Form *formula, bool rising);

#endif
