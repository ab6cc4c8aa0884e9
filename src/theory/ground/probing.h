// Values of actions that a constraint forbids whatever else holds, as `nonexecutable` with a
// `where` does. They are ruled out before the other laws are ground, which then pass them over.
#ifndef CPLUSC_THEORY_GROUND_PROBING_H
#define CPLUSC_THEORY_GROUND_PROBING_H

#include "theory/ground/theory.h"

// Whether a law is a constraint on events alone.
bool law_constrains_only_actions(const Law *law);

// Looks at the rules from `first_rule` on, which come from such laws.
void probe_failed_literals(Theory *theory, uint32_t first_rule);

#endif
