// In: a transition system, with or without a question. Out: input for another tool, as DIMACS,
// AIGER, SMV, DOT or JSON.
#ifndef CPLUSC_REPORT_EXPORT_H
#define CPLUSC_REPORT_EXPORT_H

#include "report/export/export.h"

#include "query/graph.h"
#include "report/common.h"

// How many events an edge lists.
enum { DOT_EVENTS_PER_EDGE = 6, JSON_EVENTS_PER_EDGE = 256 };

void graph_report(GString *out, const Description *description, const Graph *graph, Format format,
                  bool only_counts);

#endif
