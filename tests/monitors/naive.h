// docs/monitors.md, read literally: every time point is visited, the whole history is kept, and
// patterns are matched against it by backtracking. Nothing is shared with src/.
#ifndef CPLUSC_TESTS_MONITORS_NAIVE_H
#define CPLUSC_TESTS_MONITORS_NAIVE_H

#include "scenario.h"

// Appends a line for each verdict ("7 m0 2 violated"), repair ("7 m0 repair mark(2)") and timer
// ("7 timer drop(2)"). Returns
// false if it gave up on a long chain of repairs, in which case the lines are only the first ones.
bool naive_evaluate(const Scenario *scenario, bool with_repairs, GString *out);

#endif
