// Tells which of many formulas may have changed their truth as the states changed.
#ifndef CPLUSC_RUN_GROUND_WATCH_H
#define CPLUSC_RUN_GROUND_WATCH_H

#include "run/ground/states.h"

// A formula, and how it is watched.
typedef struct {
    Lit lit;
    void *owner;
    bool is_wanted; // its owner clears this to lose interest
    bool is_simulated, is_polled;
} Watched;

typedef struct Watcher Watcher;

Watcher *watcher_new(Pool *pool, States *states);

// Starts to watch, or goes on. The watcher must have reported since the states last changed.
void watcher_add(Watcher *watcher, Watched *watched);

// After each change of the states.
void watcher_follow(Watcher *watcher);

// Visits at least the wanted formulas whose truth is not as at the last report.
void watcher_report(Watcher *watcher, TruthVisitor *visit, void *context);

#endif
