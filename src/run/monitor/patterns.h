// Matching events against a monitor's patterns.
#ifndef CPLUSC_RUN_MONITOR_PATTERNS_H
#define CPLUSC_RUN_MONITOR_PATTERNS_H

#include "run/monitor.h"

// A set of a pattern's steps.
typedef uint64_t StepSet;

StepSet step_set(const GArray *steps);

// Those of the `awaited` steps after which more would be awaited.
StepSet steps_that_lead_on(const EventPattern *pattern, StepSet awaited);
StepSet steps_that_end(const EventPattern *pattern, StepSet awaited);

// `_` matches every transition, even one without actions.
static inline bool step_is_wild(const PatternStep *step) {
    return step->action->kind == EXPR_ANY && !step->value;
}

// Whether an action's value fits a step of a pattern, extending `bindings`.
bool step_matches(const Signature *signature, const PatternStep *step, const Fact *action,
                  Bindings *bindings);

// Adds a set of variables to an array of Slots, unless it is there.
void slot_sets_add(GArray *sets, Slots slots);

// Advances a pattern whose variables are bound or wild cards. `*awaited` are the steps that may
// come next. Returns whether the event completes the pattern; `*doubtful` is set if that rests on
// an action that may not have occurred. Without `doubtful`, such actions do not count.
bool pattern_advance(const Signature *signature, const EventPattern *pattern, StepSet *awaited,
                     Bindings *bindings, const GArray *occurrences, bool *doubtful);

#endif
