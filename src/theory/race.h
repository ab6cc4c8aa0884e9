// Lets engines take turns until one has the answer. Turns are measured in work, never in seconds,
// so the same input always has the same winner. Each engine has a thread, but only one runs at a
// time: the threads are coroutines, which let an engine be written as a plain loop.
#ifndef CPLUSC_THEORY_RACE_H
#define CPLUSC_THEORY_RACE_H

#include "base/limits.h"

typedef struct Race Race;

typedef struct {
    uint64_t spent; // a unit is meant to be about a tenth of a microsecond
    uint64_t done;  // the same, without handicap or surcharge
    uint64_t allowance;
    uint64_t surcharge; // each unit counts this much more, while the engine's prospects are poor
    uint64_t grace;     // up to here, work is spent without surcharge
    bool stopped;
    Race *race;
} Work;

static inline Work work_allowed(const Limits *limits) {
    return (Work){.allowance = (uint64_t)limits->of[LIMIT_WORK]};
}

// Records work, and may let other engines run. Returns false once the engine should give up.
bool work_spend(Work *work, uint64_t units);

typedef struct {
    bool (*run)(Work *work, void *context); // returns whether it has the answer
    void *context;
    uint64_t handicap; // work that the others may do before this one starts
} Contestant;

// Returns the position of the winner; NO_INDEX if all gave up, or together used up `whole`.
uint32_t race(const Contestant *contestants, uint32_t count, Work *whole);

#endif
