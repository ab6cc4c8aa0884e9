// The HTML page of `run` and `check`. In: columns, the values that they set, and notes on them.
// Out: one file with those as JSON, and the script in page/web/ that draws them. web/types.js
// describes the JSON.
#ifndef CPLUSC_REPORT_PAGE_H
#define CPLUSC_REPORT_PAGE_H

#include "report/page/document.h"
#include "report/page/timeline.h"

#endif
