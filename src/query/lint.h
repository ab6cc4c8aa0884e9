// In: a compiled description. Out: warnings of the usual modelling mistakes.
#ifndef CPLUSC_QUERY_LINT_H
#define CPLUSC_QUERY_LINT_H

#include "query/result.h"

// The warnings that have a path are left in the result; the rest are reported.
const Result *lint(Pool *pool, Model *model);

// Only the warnings that need no grounding.
void lint_syntax(const Description *description, Diagnostics *diagnostics);

#endif
