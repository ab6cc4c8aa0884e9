// An index of all that waits for a step of a pattern, so that an event meets only what it may move.
#ifndef CPLUSC_RUN_MONITOR_EVENT_INDEX_H
#define CPLUSC_RUN_MONITOR_EVENT_INDEX_H

#include "run/monitor/patterns.h"

typedef struct {
    GQueue waits;
    bool is_indexed; // it is an index's, and is freed when it is empty
} WaitQueue;

// A place in a queue, which can be left at no cost.
typedef struct {
    GList link;       // first, so that a link is its Wait; its data is the owner
    WaitQueue *queue; // NULL while it is in none
    uint64_t rank;    // of the owner, and no other's
} Wait;

void wait_join(Wait *wait, WaitQueue *queue);
void wait_cancel(Wait *wait);

typedef struct EventIndex EventIndex;

EventIndex *event_index_new(Pool *pool, const Signature *signature);

// With `surely`, an action that may not have occurred is of no interest.
void event_index_add(EventIndex *index, Wait *wait, const PatternStep *step,
                     const Bindings *bindings, bool surely);

// `occurrences` has all of the event that match the owner's steps, and perhaps others.
typedef void WaitVisitor(void *owner, const GArray *occurrences, void *context);

// Visits, by rank, the owners that an event concerns. They stay in the index.
void event_index_visit(EventIndex *index, const GArray *occurrences, WaitVisitor *visit,
                       void *context);

#endif
