// Values of actions that a constraint forbids whatever else holds, as `nonexecutable` with a
// `where` does. They are ruled out before the other laws are ground, which then pass them over.
#ifndef CPLUSC_THEORY_BARRED_H
#define CPLUSC_THEORY_BARRED_H

#include "theory/theory.h"

// Whether a law is a constraint on events alone.
bool law_only_bars_actions(const Law *law);

// Looks at the rules from `first_rule` on, which come from such laws.
void rule_out_barred_actions(Theory *theory, uint32_t first_rule);

#endif
