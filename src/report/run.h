// In: what a run reports, item by item. Out: text, JSON lines, CSV intervals or an HTML timeline.
#ifndef CPLUSC_REPORT_RUN_H
#define CPLUSC_REPORT_RUN_H

#include "report/run/run.h"

typedef enum { ONLY_ALL, ONLY_VIOLATIONS, ONLY_CHANGES } Only;

typedef struct {
    Format format;
    Only only;
    bool has_summary;
    bool is_strict; // a breach of a norm can change the exit code
} ReportOptions;

// What the format has no place for is appended to `notes`, which is for the diagnostics.
RunReport run_report_new(Pool *pool, const Description *description, ReportOptions options,
                         const char *title, GString *out, GString *notes);

Interests run_report_interests(ReportOptions options, bool is_of_log);

#endif
