// Interval rules that watch a narrative.
#ifndef CPLUSC_FRONT_STATEMENTS_MONITOR_H
#define CPLUSC_FRONT_STATEMENTS_MONITOR_H

#include "front/statements/question.h"

// A pattern is a regular expression over events, kept as its Glushkov (position) automaton. This is
// one position: an event of the expression. Other events may occur between those that match.
typedef struct {
    const Expr *action; // a pattern for its name
    const Expr *value;  // NULL: any but false or none
    GArray *follows;    // the steps that may come next
    bool ends;
} PatternStep;

typedef struct {
    GArray *steps;
    GArray *starts;
    bool nullable; // the empty series of events matches
} EventPattern;

// A set of steps is kept as the bits of an integer.
enum { MOST_PATTERN_STEPS = 62 };

typedef enum { MONITOR_ALWAYS, MONITOR_EVENTUALLY, MONITOR_NEVER } MonitorMode;

#define FOR_EVER INT64_MAX

typedef struct {
    const char *label;
    Span span;
    const Term *term; // its clauses, with macros expanded
    MonitorMode mode;
    const Expr *formula;
    const Expr *context;
    GPtrArray *variables;
    uint32_t
        instance_variables; // the first this many identify an instance; the rest are wild cards
    int64_t from, to, every;
    // The terms for `from` and `to`, if either is computed; else NULL. `to` still tells FOR_EVER.
    const Expr *ends[2];
    int64_t period; // 0: the interval opens once
    bool repeats;
    const EventPattern *after, *expected, *broken_by; // each may be NULL
    // Of PatternStep: the actions of each repair in turn, of which the last one `ends`.
    GArray *on_violation, *on_broken;
} Monitor;

static inline bool monitor_reads_events(const Monitor *monitor) {
    return monitor->formula->reads & READS_ACTION;
}

// Without `after`, an `always` or `never` about events judges each transition by itself.
static inline bool monitor_has_instances(const Monitor *monitor) {
    return monitor->after || monitor->mode == MONITOR_EVENTUALLY || !monitor_reads_events(monitor);
}

// NULL after an error.
const Monitor *read_monitor(Signature *signature, const Statement *statement);

#endif
