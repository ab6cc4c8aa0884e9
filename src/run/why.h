// Why a formula is true or false in a narrative's current state.
#ifndef CPLUSC_RUN_WHY_H
#define CPLUSC_RUN_WHY_H

#include "query/model.h"
#include "run/states.h"

// The event that last changed a simple fluent.
typedef struct {
    char *event; // a GRefString; NULL if the fluent has had its value from the start
    int64_t time;
    const Law *law; // NULL if not known
    bool is_open;   // the event left several values possible
} Origin;

// Such as ", set at time 5 by go".
const char *origin_words(Pool *pool, const Origin *origin);

typedef struct {
    uint32_t depth;
    const char *text;
    Span place; // of the law that is quoted, if any
} Reason;

// `origins` are by variable. Returns an array of Reason.
GArray *why(Pool *pool, States *states, const Origin *origins, const Condition *condition, Lit lit);

#endif
