// A run. In: commands, each with its time. Out: an item for the report for each transition, verdict
// and failure. It steps the stepper, shows the monitors what happened, and performs their repairs.
#ifndef CPLUSC_RUN_REPLAY_H
#define CPLUSC_RUN_REPLAY_H

#include "run/replay/run.h"
#include "run/replay/which.h"

#endif
