// Checks each query in a process of its own. That is what lets queries run side by side, lets one
// be stopped at the deadline, and keeps its answer from depending on the others.
#ifndef CPLUSC_CLI_WORKERS_H
#define CPLUSC_CLI_WORKERS_H

#include "cli/cli.h"

// Adds the results to `report` in the order of `queries`, and returns the gravest status.
cplusc_status check_in_workers(Invocation *invocation, const GArray *queries,
                               cplusc_report *report);

#endif
