// Evaluates an LTL formula on one path, by the definitions of its operators. It reads the formula
// as it was resolved and the values of the path, and shares nothing with the tableau.
#ifndef CPLUSC_QUERY_LINEAR_EVALUATION_H
#define CPLUSC_QUERY_LINEAR_EVALUATION_H

#include "query/model.h"

// Whether `claim` is false on a lasso, under `bindings`. For a finite path: whether that is evident
// without its continuation, which makes it an informative prefix (Kupferman and Vardi, "Model
// checking of safety properties", 2001).
bool path_refutes(const Task *task, const Trace *trace, const Expr *claim,
                  const Bindings *bindings);

// Whether it refutes the claim for some values of `variables`. The first such are added to
// `bindings`.
bool path_refutes_some(const Task *task, const Trace *trace, const Expr *claim,
                       const GPtrArray *variables, Bindings *bindings);

#endif
