// In: a result that passes. Out: warnings that it may mean nothing.
#ifndef CPLUSC_QUERY_SANITY_H
#define CPLUSC_QUERY_SANITY_H

#include "query/sanity/sanity.h"

#endif
