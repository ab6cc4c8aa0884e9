// Instances that are made later than they start, so that no sort has to be gone through. Those of
// a deferred start are made when its context is looked at. Those of a monitor with `failures` are
// made when their rule fails.
#ifndef CPLUSC_RUN_MONITOR_LATE_STARTS_H
#define CPLUSC_RUN_MONITOR_LATE_STARTS_H

#include "run/monitor/state.h"

// Keeps a transition for the instances of a deferred start.
void deferred_record(Instance *deferred, const GArray *occurrences);
// Concludes, and adds to `made`, those of its instances that the last such transition breaks.
void deferred_break(Monitors *monitors, const Instance *deferred, GPtrArray *made);
// Ends a deferred start, and adds to `made` the instances that it stood for.
void deferred_expand(Monitors *monitors, Instance *deferred, GPtrArray *made);

// Makes the instances whose rules have come to fail since the last look.
void monitors_start_failing(Monitors *monitors);

#endif
