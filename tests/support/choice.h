// Runs the tests of a suite whose cases are data.
#ifndef CPLUSC_TESTS_SUPPORT_CHOICE_H
#define CPLUSC_TESTS_SUPPORT_CHOICE_H

#include "support/testing.h"

// Runs those of `tests` whose names contain $CASE, or all of them, and reorders the array. Returns
// an exit code; choosing none is an error.
int run_chosen(const char *group, struct CMUnitTest *tests, size_t count);

#endif
