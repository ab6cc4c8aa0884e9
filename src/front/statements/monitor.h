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
    bool matches_nothing; // the empty series of events matches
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
    const EventPattern *after, *expected, *broken_by; // each may be NULL
    GArray *on_violation, *on_broken;                 // of PatternStep
} Monitor;

// NULL after an error.
const Monitor *read_monitor(Signature *signature, const Statement *statement);

#endif
