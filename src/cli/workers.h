// Checks each query in a process of its own, so that queries can run in parallel, can be stopped at
// the deadline, and do not affect each other.
#ifndef CPLUSC_CLI_WORKERS_H
#define CPLUSC_CLI_WORKERS_H

#include "cli/cli.h"

// Adds the results to `report` in the order of `queries`, and returns the worst status.
cplusc_status check_in_workers(Invocation *invocation, const GArray *queries,
                               cplusc_report *report);

#endif
