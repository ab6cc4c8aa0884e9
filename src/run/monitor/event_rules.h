// Rules about events. They are asked before a transition is made, while the state before it can be
// read, and their verdicts follow the transition.
#ifndef CPLUSC_RUN_MONITOR_EVENT_RULES_H
#define CPLUSC_RUN_MONITOR_EVENT_RULES_H

#include "run/monitor/state.h"

// Adds to `findings` what the transition that the stepper has found decides.
void event_rules_find(Monitors *monitors, const GArray *named);
// Gives the verdict, if any, that follows from a finding.
void event_rules_judge(Monitors *monitors, const Finding *finding);

#endif
