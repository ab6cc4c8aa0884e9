// The answer to a question, as data for the reports.
#ifndef CPLUSC_QUERY_RESULT_H
#define CPLUSC_QUERY_RESULT_H

#include "query/result/result.h"

#endif
