// When each instance must next be looked at. One whose looks would find nothing is suspended
// until its interval ends or its rule changes its truth.
#ifndef CPLUSC_RUN_MONITOR_AGENDA_H
#define CPLUSC_RUN_MONITOR_AGENDA_H

#include "run/monitor/state.h"

int64_t agenda_next_look(const Monitors *monitors, const Instance *instance);

// Sets the instance's alarm for its next look.
void agenda_add(Monitors *monitors, Instance *instance);
void agenda_remove(Monitors *monitors, Instance *instance);

// For a due instance with which the time point is done.
void agenda_defer(Monitors *monitors, Instance *instance);

// Sets the alarms of the suspended instances whose rules have changed.
void agenda_resume(Monitors *monitors);

// Lets time pass until the first alarm, and returns its time. Unless that is after `until`, the
// instances that are due then leave the agenda for `due`.
int64_t agenda_take_due(Monitors *monitors, int64_t until, GPtrArray *due);

#endif
