// In: a transition system, with or without a question. Out: input for another tool, as DIMACS,
// AIGER, SMV, DOT or JSON.
#ifndef CPLUSC_REPORT_EXPORT_H
#define CPLUSC_REPORT_EXPORT_H

#include "report/export/export.h"
#include "report/export/graph.h"

#endif
