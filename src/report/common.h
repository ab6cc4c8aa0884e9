// What the reports share: the formats, and states, events and conflicts as text and as JSON.
#ifndef CPLUSC_REPORT_COMMON_H
#define CPLUSC_REPORT_COMMON_H

#include "report/common/format.h"
#include "report/common/grouping.h"
#include "report/common/json.h"
#include "report/common/prose.h"

#endif
