// In: a term and the signature. Out: an expression, which is a formula or term whose names, arities
// and sorts have been checked.
#ifndef CPLUSC_FRONT_RESOLVE_H
#define CPLUSC_FRONT_RESOLVE_H

#include "front/resolve/expr.h"
#include "front/resolve/match.h"
#include "front/resolve/norm.h"
#include "front/resolve/rename.h"
#include "front/resolve/resolver.h"

#endif
