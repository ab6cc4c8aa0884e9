// A whole run as a table: a column for each event, and a history for each shown fluent and each
// monitor instance.
#ifndef CPLUSC_REPORT_RUN_TIMELINE_H
#define CPLUSC_REPORT_RUN_TIMELINE_H

#include "run/replay.h"

typedef enum {
    COLUMN_START,
    COLUMN_EVENT,
    COLUMN_REPAIR,
    COLUMN_TIMER,
    COLUMN_OBSERVATION,
    COLUMN_GAP
} ColumnKind;

typedef struct {
    ColumnKind kind;
    int64_t time;
    const char *text; // the event or formula; empty for the other kinds
    const char *verdicts,
        *breaches; // of the norms that the event broke, in short and with reasons; or empty
} Column;

// What a constant may be, from a column on.
typedef struct {
    uint32_t column;
    Value value;      // VALUE_UNDEFINED if several are possible
    const char *text; // the values; empty for a Boolean
} Stretch;

typedef struct {
    Ground constant; // first, as it is the key
    GArray *stretches;
} History;

typedef struct {
    uint32_t column;
    MonitorVerdict verdict;
} Mark;

// A failure, a breach of a norm, or the answer to a `why` or `which`.
typedef struct {
    bool is_failure;
    const char *time, *text, *detail;
} Remark;

typedef struct {
    Pool *pool;
    const Signature *signature;
    GStringChunk *texts;
    bool on_clock;
    GArray *columns, *remarks;
    GHashTable *histories; // of the shown fluents
    GPtrArray *instances;  // the names of monitors with their values
    GHashTable *marks;     // arrays of Mark, by such a name
} Timeline;

Timeline *timeline_new(Pool *pool, const Signature *signature);
void timeline_record(Timeline *timeline, const RunItem *item);

#endif
