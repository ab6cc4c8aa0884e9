// In: a transition system, with or without a question. Out: input for another tool, as DIMACS,
// AIGER, SMV, DOT or JSON.
#ifndef CPLUSC_REPORT_EXPORT_H
#define CPLUSC_REPORT_EXPORT_H

#include "query/graph.h"
#include "report/common.h"

// How many events an edge lists.
enum { DOT_EVENTS_PER_EDGE = 6, JSON_EVENTS_PER_EDGE = 256 };

void graph_report(GString *out, const Description *description, const Graph *graph, Format format,
                  bool only_counts);

// These write a question, or with NULL the system alone. Each returns false after an error.

// Satisfiable exactly when the query has a solution, or the property a counterexample.
bool export_dimacs(GString *out, Task *task, const Question *question);

// The circuit's output can become true in exactly those cases.
bool export_aiger(GString *out, Task *task, const Question *question);

bool export_smv(GString *out, Task *task, const Question *question);

// The paths of a question, with its `by` variables like any other.
bool export_paths(Task *task, const Question *question, const char *format, Paths *paths);
bool export_reachability(Task *task, const Question *question, const char *format,
                         Reachability *problem);

#endif
