// In: a compiled description. Out: warnings of the usual modelling mistakes.
#ifndef CPLUSC_QUERY_LINT_H
#define CPLUSC_QUERY_LINT_H

#include "query/lint/lint.h"

#endif
