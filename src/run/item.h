// What a run tells its report.
#ifndef CPLUSC_RUN_HAPPENING_H
#define CPLUSC_RUN_HAPPENING_H

#include "front/statements.h"
#include "query/result.h"
#include "run/stepper.h"
#include "run/view.h"
#include "run/why.h"

typedef enum {
    ITEM_START,
    ITEM_RESUMPTION,
    ITEM_TRANSITION,
    ITEM_OBSERVATION,
    ITEM_EXPECTATION, // that was met
    ITEM_ANSWER,      // to `why`
    ITEM_VERDICT,
    ITEM_NO_REPAIR, // none of a verdict's repairs was executable
    ITEM_FAILURE,
    ITEM_REFUSAL, // of a line that is bad input
    ITEM_END,
} RunItemKind;

typedef enum {
    MONITOR_SATISFIED,
    MONITOR_VIOLATED,
    MONITOR_BROKEN,
    MONITOR_PENDING,
    MONITOR_UNCERTAIN
} MonitorVerdict;

typedef struct {
    RunItemKind kind;
    int64_t time;
    const char *text; // the event or formula as typed; of a failure or refusal, the message
    const View *view;

    const GArray *occurrences;
    const GArray *named; // the atoms that the line names

    const Monitor *monitor; // of a verdict, or of a transition that is its repair
    MonitorVerdict verdict;
    const Value *bindings; // by slot

    Span place; // of a failure
    const Conflict *conflict;
    const GArray *reasons;
} RunItem;

typedef void Listener(const RunItem *item, void *context);

static inline const char *monitor_verdict_name(MonitorVerdict verdict) {
    static const char *const names[] = {"satisfied", "violated", "broken", "pending", "uncertain"};
    return names[verdict];
}

#endif
