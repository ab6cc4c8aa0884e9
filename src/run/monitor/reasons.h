// Why a rule is violated, in short: its fluents, with their values and origins.
#ifndef CPLUSC_RUN_MONITOR_REASONS_H
#define CPLUSC_RUN_MONITOR_REASONS_H

#include "run/monitor/state.h"

// For the current state. It lasts until the verdicts are announced. NULL if reasons are not wanted,
// or there is none.
const char *rule_reason(Monitors *monitors, const BoundMonitor *bound);

// The line of the row that made the rule fail. If that was not seen, it is the last to set one of
// the rule's fluents, or the latest row if one of them has no origin of its own.
int64_t rule_line(const Monitors *monitors, const BoundMonitor *bound);

#endif
