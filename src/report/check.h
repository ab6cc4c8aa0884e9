// In: results of questions. Out: text, JSON or JUnit, their warnings, and statistics.
#ifndef CPLUSC_REPORT_CHECK_H
#define CPLUSC_REPORT_CHECK_H

#include "report/check/check.h"
#include "report/check/statistics.h"
#include "report/check/warnings.h"

#endif
