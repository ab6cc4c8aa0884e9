// Failed-literal probing on actions. If assuming one value of an action makes a constraint false,
// that value is ruled out. `nonexecutable move(X,X)` is an example. This runs before the other
// dynamic laws are ground, so that they skip the instances that need such a value.
#ifndef CPLUSC_THEORY_GROUND_PROBING_H
#define CPLUSC_THEORY_GROUND_PROBING_H

#include "theory/ground/theory.h"

// Whether a law is a dynamic constraint that reads no fluent.
bool law_constrains_only_actions(const Law *law);

// Probes the rules from `first_rule` on, which must all come from such laws.
void probe_failed_literals(Theory *theory, uint32_t first_rule);

#endif
