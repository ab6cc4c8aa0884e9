// When each instance must next be looked at. One whose looks would find nothing dozes through them,
// until its interval ends or its rule changes its truth.
#ifndef CPLUSC_RUN_AGENDA_H
#define CPLUSC_RUN_AGENDA_H

#include "run/watchers.h"

int64_t instance_deadline(const Instance *instance);
int64_t agenda_next_look(const Watchers *watchers, const Instance *instance);

// Sets the instance's alarm for its next look.
void agenda_add(Watchers *watchers, Instance *instance);
void agenda_remove(Watchers *watchers, Instance *instance);

// For a due instance with which the time point is done.
void agenda_put_off(Watchers *watchers, Instance *instance);

// Lets time pass until the first alarm, and returns its time. Unless that is after `until`, the
// instances that are due then leave the agenda for `due`.
int64_t agenda_take_due(Watchers *watchers, int64_t until, GPtrArray *due);

#endif
