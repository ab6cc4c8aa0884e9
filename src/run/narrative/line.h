// One line of a narrative, as people type it and spreadsheets save it.
#ifndef CPLUSC_RUN_NARRATIVE_LINE_H
#define CPLUSC_RUN_NARRATIVE_LINE_H

#include "run/monitor.h"

typedef enum { LINE_BLANK, LINE_HEADING, LINE_WRONG_HEADING, LINE_STATEMENT, LINE_FAULTY } LineKind;

typedef struct {
    LineKind kind;
    bool stamped;
    int64_t time;
    uint32_t stamp_start;
    uint32_t start, end; // of the statement, which may be empty; or of the fault
    const char *fault;
    bool on_clock; // the stamp is a date
} Line;

// `text` has no line break, and ends with a zero byte.
Line line_split(const char *text, uint32_t length);

#endif
