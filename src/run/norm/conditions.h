// Says which conditions of a power or permission failed. It looks one level into the laws that
// define a fluent, with formulas that are compiled once, as a run may have many such acts. `why`
// goes deeper, and costs far more.
#ifndef CPLUSC_RUN_NORM_CONDITIONS_H
#define CPLUSC_RUN_NORM_CONDITIONS_H

#include "run/stepper.h"

typedef struct Conjunction Conjunction;

// `variables` are the free ones of `formula`, and perhaps more.
Conjunction *conjunction_new(Pool *pool, Stepper *stepper, const Expr *formula,
                             const GPtrArray *variables);

// For a formula that is not true in every possible state. Appends its first conjunct that fails,
// and a line for each law that could have made that one true.
void conjunction_explain(Conjunction *conjunction, const Bindings *given, GString *out);

#endif
