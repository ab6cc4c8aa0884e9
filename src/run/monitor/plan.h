// What is worked out for each monitor before the first line: how its instances are to be found,
// and which formulas the stepper must serve.
#ifndef CPLUSC_RUN_MONITOR_PLAN_H
#define CPLUSC_RUN_MONITOR_PLAN_H

#include "run/monitor/event_index.h"

typedef struct {
    const Monitor *monitor;
    uint32_t position;
    Slots slots;          // of an instance's variables
    GPtrArray *variables; // those variables
    const Expr *context;  // NULL if it has none
    const Expr *wanted;   // of a rule about states: what `always` and `never` want at every look,
                          // and `eventually` at one
    bool only_violations; // it has no `after`, and a variable of an open sort

    // Starting instances.
    bool is_uniform;   // every match of `after` gives values to the same variables
    Slots matched;     // those variables, if so
    bool is_deferred;  // the others are found from the context, at the first time point
    const Expr *range; // the formula that gives them their values
    GArray *starters;  // of Starter
    Finder *failures;  // if set, an instance starts only once this finds its rule to fail

    // Of a rule about events.
    Finder *events;    // the transitions that decide it
    Slots given;       // what that must be given; if nothing, it is asked once for all instances
    const bool *needs; // by family: it finds nothing unless an event names one of these; or NULL
    Slots subject;     // the variables by which a transition finds the instances that it concerns
    Finder *cue;       // if `given`: finds the values of those; NULL if there are none

    GArray *partial_slots; // the sets of variables that its partial matches have had
} Plan;

// Returns false after an error.
bool plan_make(Plan *plan, Pool *pool, Stepper *stepper, uint32_t position);

// Whether a match of `after` can await this step with values for just these variables.
bool plan_can_reach(const Plan *plan, uint32_t step, Slots slots);

// Finds the values of the variables that a match has left free. NULL after an error.
Finder *plan_starter(Plan *plan, Stepper *stepper, Slots matched);

#endif
