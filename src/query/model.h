// A compiled description with its settings, and what one question needs to work on it: a grounder,
// a budget of work, and the checks of paths.
#ifndef CPLUSC_QUERY_MODEL_H
#define CPLUSC_QUERY_MODEL_H

#include "query/model/model.h"
#include "query/model/validation.h"

#endif
