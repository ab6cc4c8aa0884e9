// In: what a run reports, item by item. Out: text, JSON lines, CSV intervals or an HTML timeline.
#ifndef CPLUSC_REPORT_RUN_H
#define CPLUSC_REPORT_RUN_H

#include "report/run/selection.h"

#endif
