// When an instance's interval opens and closes: once, or in every period.
#ifndef CPLUSC_RUN_MONITOR_INTERVAL_H
#define CPLUSC_RUN_MONITOR_INTERVAL_H

#include "run/monitor/state.h"

// Gives the instance its first interval. Ends that are computed are read in the current state; if
// they have no value, that is reported, and the instance ends.
void interval_open(Monitors *monitors, Instance *instance);
// Moves a periodic instance to a later interval: the first that has time left after `time`.
void interval_reopen(Instance *instance, int64_t time);
// The first of its looks that is later than `time`.
int64_t interval_look_after(const Instance *instance, int64_t time);
// Whether a monitor without instances is watching at this time.
bool interval_is_open(const Monitors *monitors, const Monitor *monitor, int64_t time);

#endif
