// A run or a path as the page's data: a column for each event, the fluents that it changed, and
// notes such as verdicts.
#ifndef CPLUSC_REPORT_PAGE_TIMELINE_H
#define CPLUSC_REPORT_PAGE_TIMELINE_H

#include "report/common.h"
#include "run/stepper.h"

typedef struct Timeline Timeline;

// Any part but `time` and `text` may be NULL or 0.
typedef struct {
    const char *kind; // one of those in web/types.js; NULL for a plain event
    const char *time, *text;
    const GArray *actions; // of Fact
    const char *triggered; // the actions that `text` does not name
    const char *repair_of; // a monitor's label
    int64_t line;
} TimelineColumn;

// Any part after `text` may be NULL or 0.
typedef struct {
    const char *verdict; // a word of those in web/types.js
    const char *rule;    // what the totals count it under
    const char *text, *detail;
    const char *row; // the label of its row, if that is not `rule`
    bool is_uncertain;
    const char *act; // a text whose names are objects that it concerns
    // It also concerns these: a Value for each of the first `count` variables.
    const GPtrArray *variables;
    const Value *bindings;
    uint32_t count;
} TimelineNote;

Timeline *timeline_new(Pool *pool, const Signature *signature);

void timeline_add_column(Timeline *timeline, TimelineColumn column);
// Its value in the first column, before it has any other.
void timeline_set_opening_fluent(Timeline *timeline, const FluentValues *fluent);
// These two are about the last column.
void timeline_set_fluent(Timeline *timeline, const FluentValues *fluent);
void timeline_add_note(Timeline *timeline, TimelineNote note);

void timeline_append_json(GString *out, const Timeline *timeline);

#endif
