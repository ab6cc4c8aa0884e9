// Matching events against a monitor's patterns.
#ifndef CPLUSC_RUN_PATTERNS_H
#define CPLUSC_RUN_PATTERNS_H

#include "front/monitor.h"
#include "run/stepper.h"

// A set of a pattern's steps.
typedef uint64_t StepSet;

StepSet step_set(const GArray *steps);

// Whether an action's value fits a step, extending `bindings`.
bool step_matches(const Signature *signature, const PatternStep *step, uint32_t atom,
                  Bindings *bindings);

// `_` matches every transition, even one without actions.
static inline bool step_is_wild(const PatternStep *step) {
    return step->action->kind == EXPR_ANY && !step->value;
}

// Advances a pattern whose variables are bound or wild cards. `*awaited` are the steps that may
// come next. Returns whether the event completes the pattern; `*doubtful` is set if that rests on
// an action that may not have occurred. Without `doubtful`, such actions do not count.
bool pattern_advance(const Signature *signature, const EventPattern *pattern, StepSet *awaited,
                     Bindings *bindings, const GArray *occurrences, bool *doubtful);

#endif
