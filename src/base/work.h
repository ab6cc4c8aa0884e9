// Effort, counted in units and not in seconds, so that a limit comes at the same point on any
// machine.
#ifndef CPLUSC_BASE_WORK_H
#define CPLUSC_BASE_WORK_H

#include "base/limits.h"

// "Nothing found", "nothing exists" and "stopped early" are different answers.
typedef enum { OUTCOME_UNKNOWN, OUTCOME_FOUND, OUTCOME_NONE } Outcome;

typedef struct Work {
    uint64_t spent; // what counts against the allowance; a unit is about 0.1 microseconds
    uint64_t done;  // `spent` without handicap or surcharge
    uint64_t allowance;
    uint64_t surcharge; // each unit counts this much more, while the engine's prospects are poor
    uint64_t grace;     // up to here, work is spent without surcharge
    uint32_t bonus;     // in a portfolio: shares of the work, beyond the one that each engine has
    bool stopped;
    void (*yield)(struct Work *work); // in a portfolio: waits for a new allowance
    uint32_t cleared;                 // a search for a path has shown that none is shorter
} Work;

static inline Work work_allowed(const Limits *limits) {
    return (Work){.allowance = (uint64_t)limits->of[LIMIT_WORK]};
}

static inline void work_note_cleared(Work *work, uint32_t length) {
    work->cleared = MAX(work->cleared, length);
}

// Records work, and may let other engines run. Returns false once the engine should give up: the
// allowance is spent, or the call is cancelled.
bool work_spend(Work *work, uint64_t units);

#endif
