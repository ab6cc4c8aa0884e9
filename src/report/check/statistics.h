// What `--stats` prints.
#ifndef CPLUSC_REPORT_CHECK_STATISTICS_H
#define CPLUSC_REPORT_CHECK_STATISTICS_H

#include "report/common.h"

typedef struct {
    const char *name;
    double seconds;
} Stage;

// `stages` is an array of Stage. `system` may be NULL.
void statistics_report(GString *out, const GArray *stages, const Theory *theory,
                       const System *system);

#endif
