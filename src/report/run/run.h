// The reports of `run`. Each listens to the run and appends to `out`, which its owner may empty at
// any time.
#ifndef CPLUSC_REPORT_RUN_RUN_H
#define CPLUSC_REPORT_RUN_RUN_H

#include "report/common.h"
#include "run/replay.h"

typedef struct {
    Listener *listen;
    void *context;
} RunReport;

RunReport run_report_text(Pool *pool, const Description *description, GString *out);
RunReport run_report_json(Pool *pool, const Description *description, GString *out);
RunReport run_report_csv(Pool *pool, const Description *description, GString *out);
RunReport run_report_html(Pool *pool, const Description *description, const char *title,
                          GString *out);

// By hand, as printf took a twentieth of a run's time.
void append_time(GString *out, int64_t time, int width);

// `label(S=sub1)`: a monitor's instance.
void append_instance(GString *out, const Signature *signature, const RunItem *item);

#endif
