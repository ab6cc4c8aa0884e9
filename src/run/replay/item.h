// What a run tells its report.
#ifndef CPLUSC_RUN_REPLAY_ITEM_H
#define CPLUSC_RUN_REPLAY_ITEM_H

#include "run/monitor.h"
#include "run/norm.h"
#include "run/why.h"

typedef enum {
    ITEM_START,
    ITEM_RESUMPTION,
    ITEM_TRANSITION,
    ITEM_OBSERVATION,
    ITEM_EXPECTATION, // that was met
    ITEM_ANSWER,      // to `why`
    ITEM_ANSWERS,     // to `which`
    ITEM_BREACHES,    // of norms, but for those that a transition carries
    ITEM_VERDICT,
    ITEM_NO_REPAIR, // none of a verdict's repairs was executable
    ITEM_FAILURE,
    ITEM_REFUSAL, // of a line that is bad input
    ITEM_END,
} RunItemKind;

typedef struct {
    RunItemKind kind;
    int64_t time;
    bool on_clock;
    int64_t outset;        // on a clock, the run's first stamp
    int64_t line;          // of a log; 0 if none
    const char *text;      // the event or formula as typed; of a failure or refusal, the message
    const GArray *fluents; // of FluentValues: all that are shown, or those that changed
    const GArray *occurrences; // of Fact
    const GArray *named;       // of Fact: the actions that the line names

    const GArray *breaches; // of Breach; NULL if there is none

    bool by_timer;          // of a transition
    const Monitor *monitor; // of a verdict, or of a transition that is its repair
    MonitorVerdict verdict;
    const Value *bindings; // by slot

    Span place; // of a failure
    const Conflict *conflict;
    const GArray *reasons;

    // An answer is an array of values, by the slots of `variables`. The possible ones hold in only
    // some states.
    const GPtrArray *variables, *answers, *possible;

    // At the end. If the run is cut short, `text` says why; NULL if the last item did.
    int64_t rows, skipped;
    bool is_cut_short;
} RunItem;

// What a listener will use. A run spares itself the rest.
typedef struct {
    bool opening_state; // without it, the start has no fluents
    bool transitions;
    bool idle_transitions; // else of those that change no shown fluent, only a stamp's first
    bool event_texts;      // of a log's rows
    bool reasons;          // for violations
    bool conditions;       // of the acts that break norms
    bool keeps_values;     // of the items, after the call
} Interests;

typedef void Listener(const RunItem *item, void *context);

#endif
