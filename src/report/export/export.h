// A question, or without one the system alone, for other tools. Each returns false after an error.
#ifndef CPLUSC_REPORT_EXPORT_EXPORT_H
#define CPLUSC_REPORT_EXPORT_EXPORT_H

#include "report/common.h"

// Satisfiable exactly when the query has a solution, or the property a counterexample.
bool export_dimacs(GString *out, Inquiry *inquiry, const Question *question);

// The output can become true exactly then.
bool export_aiger(GString *out, Inquiry *inquiry, const Question *question);

bool export_smv(GString *out, Inquiry *inquiry, const Question *question);

// The paths of a question, with its `by` variables like any other.
bool export_paths(Inquiry *inquiry, const Question *question, const char *format, Paths *paths);
bool export_reachability(Inquiry *inquiry, const Question *question, const char *format,
                         Reachability *problem);

#endif
