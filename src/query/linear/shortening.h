// A counterexample is found in the product with a tableau, where it can be longer than the system
// alone needs.
#ifndef CPLUSC_QUERY_LINEAR_SHORTENING_H
#define CPLUSC_QUERY_LINEAR_SHORTENING_H

#include "query/model.h"

// Cuts a path that refutes the claim to its shortest prefix that does. If a lasso has none, it
// becomes the shortest lasso for the same infinite path.
void shorten_counterexample(const Task *task, Trace *trace, const Expr *claim,
                            const Bindings *bindings);

#endif
