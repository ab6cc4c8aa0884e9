// Actions that a run performs when a condition has held for some time.
#ifndef CPLUSC_FRONT_STATEMENTS_TIMER_H
#define CPLUSC_FRONT_STATEMENTS_TIMER_H

#include "front/statements/law.h"

typedef struct {
    Span span;
    const Term *term;   // its clauses, with macros expanded
    const Expr *action; // a Boolean exogenous action, whose arguments read no constant
    const Expr *condition;
    GPtrArray *variables; // those of the action come first
    int64_t duration;
    bool runs_in_doubt; // while its condition holds in some possible state, and not only in all
} Timer;

// The timers, as a list. Appends to `laws` that their actions occur only while their conditions
// hold.
GPtrArray *read_timers(Signature *signature, const Loader *loader, GPtrArray *laws);

#endif
