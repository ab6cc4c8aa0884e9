// The paths that a question asks about, at each length and at all lengths at once.
#ifndef CPLUSC_QUERY_PATHS_H
#define CPLUSC_QUERY_PATHS_H

#include "query/model.h"
#include "system/reachability.h"

typedef struct {
    Inquiry *inquiry;
    GPtrArray *formulas;  // all must hold; free variables have the grounder's bindings
    Lit at_start, at_end; // about one state
    uint32_t shortest, longest;
} Paths;

// A query's solutions, or a property's counterexamples; or with `premises_only`, the paths that the
// property speaks of. `by` variables stay free. False after an error.
bool paths_of(Inquiry *inquiry, const Question *question, bool premises_only, Paths *paths);

// NO_LIT after an error.
Lit paths_condition(const Paths *paths, uint32_t length);

// One condition for all lengths from its `shortest` on. Returns whether it is exact; if not, it
// admits more paths than were asked for. After an error its condition is NO_LIT.
bool paths_in_general(const Paths *paths, PathCondition *general);

// A property's premises, with or without the denial of its claim.
const Expr *property_formula(Pool *pool, const Question *question, bool denies_claim);

// Its variables that `by` does not list.
GPtrArray *property_variables(Pool *pool, const Question *question);

#endif
