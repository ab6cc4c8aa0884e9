// The warnings that come with a result, each with its path and notes.
#ifndef CPLUSC_REPORT_CHECK_WARNINGS_H
#define CPLUSC_REPORT_CHECK_WARNINGS_H

#include "query/result.h"

void report_result_warnings(Diagnostics *diagnostics, const Description *description,
                            const Result *result);

#endif
