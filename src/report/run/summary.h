// The totals of a run: its rows, its errors, and the verdicts of each monitor and norm.
#ifndef CPLUSC_REPORT_RUN_SUMMARY_H
#define CPLUSC_REPORT_RUN_SUMMARY_H

#include "run/replay.h"

typedef struct Summary Summary;

Summary *summary_new(Pool *pool, const Description *description);
void summary_record(Summary *summary, const RunItem *item);

// Each appends whole lines.
void summary_text(GString *out, const Summary *summary);
void summary_json(GString *out, const Summary *summary);

#endif
