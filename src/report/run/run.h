// The reports of `run`. Each listens to the run and appends to `out`, which its owner may empty at
// any time.
#ifndef CPLUSC_REPORT_RUN_RUN_H
#define CPLUSC_REPORT_RUN_RUN_H

#include "report/common.h"
#include "report/run/summary.h"

typedef struct {
    Listener *listen;
    void *context;
} RunReport;

RunReport run_report_text(Pool *pool, const Description *description, GString *out);
RunReport run_report_json(Pool *pool, const Description *description, GString *out);
RunReport run_report_csv(Pool *pool, const Description *description, GString *out);
// CSV with a row for each violated or uncertain verdict, and each breach of a norm.
RunReport run_report_findings(Pool *pool, const Description *description, GString *out);
// These two are documents, with `summary` inside them. For JUnit it may be NULL.
RunReport run_report_html(Pool *pool, const Description *description, const char *title,
                          const Summary *summary, bool has_events, GString *out);
RunReport run_report_junit(Pool *pool, const Description *description, const char *title,
                           const Summary *summary, GString *out);

// `label(S=sub1)`: a monitor's instance.
void append_instance(GString *out, const Signature *signature, const RunItem *item);

// The shown actions that a transition has without naming them. `lead` comes before the first.
void append_triggered(GString *out, const Description *description, const RunItem *item,
                      const char *lead);

// `label(S=sub1): violated at time 5, line 9`.
void append_finding(GString *out, const Signature *signature, const RunItem *item);

// `pay(ann,5) is forbidden, at time 5, line 9`, and then a line for each reason.
void append_breach(GString *out, const RunItem *item, const Breach *breach);

// Each line of `text`, indented.
void append_lines(GString *out, const char *text, int indent);

// The answers to `which`, as tables.
void append_answers(GString *out, const Signature *signature, const RunItem *item, int indent);

// A verdict that fails the run or leaves it undecided.
static inline bool is_finding(const RunItem *item) {
    return item->kind == ITEM_VERDICT &&
           (item->verdict == MONITOR_VIOLATED || item->verdict == MONITOR_UNCERTAIN);
}

#endif
