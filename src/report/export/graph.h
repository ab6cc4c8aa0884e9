// The reports of `graph`.
#ifndef CPLUSC_REPORT_EXPORT_GRAPH_H
#define CPLUSC_REPORT_EXPORT_GRAPH_H

#include "query/graph.h"
#include "report/common.h"

// How many events an edge lists.
enum { DOT_EVENTS_PER_EDGE = 6, JSON_EVENTS_PER_EDGE = 256 };

void graph_report(GString *out, const Description *description, const Graph *graph, Format format,
                  bool only_counts);

#endif
