// Finds the parts of a property that do not affect it (Beer, Ben-David, Eisner and Rodeh,
// "Efficient detection of vacuity in temporal model checking"). A part that occurs positively is
// replaced by false, and one that occurs negatively by true. If this stronger claim holds too, the
// part can never matter.
#ifndef CPLUSC_QUERY_SANITY_VACUITY_H
#define CPLUSC_QUERY_SANITY_VACUITY_H

#include "query/result.h"

// Whether the property holds with `claim` in place of its own. False if that is not found out.
typedef bool ClaimTest(const Expr *claim, void *context);

// Adds warnings to the result of a property that holds.
void find_vacuous_parts(Task *task, Result *result, ClaimTest *holds, void *context);

#endif
