// Cooperative cancellation of a library call, by its flag or its deadline. Long loops poll here,
// and leave as they would at a limit. The call then discards what they made.
#ifndef CPLUSC_BASE_CANCEL_H
#define CPLUSC_BASE_CANCEL_H

#include "base/pool.h"

#include <stdatomic.h>

typedef struct {
    const atomic_bool *flag; // NULL: none
    gint64 deadline;         // by g_get_monotonic_time; 0: none
    bool keeps_state;        // what is being built outlives the call, as a run's state does
    const char *reason;      // set for good by the first poll that finds the call cancelled
    uint32_t polls;
} Cancellation;

// Each thread has its own, so that every stage can poll without being handed it. It may be NULL.
Cancellation *cancellation_current(void);
// Returns the one that it replaces.
Cancellation *cancellation_install(Cancellation *cancellation);

// Polls, for a search. One that stops early leaves nothing half made.
bool cancel_search(void);

// Polls, for building something that is useless unless it is finished. It is cheap enough for inner
// loops, and is never true under `keeps_state`.
bool cancel_construction(void);

// Why a poll was true; NULL if none was.
const char *cancel_reason(void);

#endif
