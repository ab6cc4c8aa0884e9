// Tells which of many formulas may have changed their truth as the states changed.
#ifndef CPLUSC_RUN_LOOKOUT_H
#define CPLUSC_RUN_LOOKOUT_H

#include "run/states.h"

// A formula, and how it is watched.
typedef struct {
    Lit lit;
    void *owner;
    bool is_wanted; // its owner clears this to lose interest
    bool is_wired, is_polled;
} Sentry;

typedef struct Lookout Lookout;

Lookout *lookout_new(Pool *pool, States *states);

// Starts to watch, or goes on. The lookout must have reported since the states last changed.
void lookout_post(Lookout *lookout, Sentry *sentry);

// After each change of the states.
void lookout_follow(Lookout *lookout);

typedef void TruthVisitor(void *owner, Truth truth, void *context);

// Visits at least the wanted sentries whose truth is not as at the last report.
void lookout_report(Lookout *lookout, TruthVisitor *visit, void *context);

#endif
