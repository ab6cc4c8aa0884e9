// A narrative being replayed: the possible states, the time, and the monitors.
#ifndef CPLUSC_RUN_RUN_H
#define CPLUSC_RUN_RUN_H

#include "run/command.h"
#include "run/item.h"

typedef struct Watchers Watchers;

#define BEFORE_ALL_TIME INT64_MIN

typedef struct {
    Pool *pool;
    Model model; // with the system for narratives
    Inquiry *inquiry;
    Listener *listener;
    void *listener_context;

    bool started;
    Lit initial;
    GPtrArray *initial_conditions; // from the narrative
    States *states;
    Stepper *stepper;
    View *view;
    Origin *origins;
    Watchers *watchers;
    int64_t time;
    bool time_has_passed; // a bare stamp has closed the time point

    bool stopped;
    bool missed;    // an expectation, an impossible line or a violation: exit 1
    bool undecided; // exit 3
    bool refused;   // bad input: exit 2
} Run;

// NULL after an error.
Run *run_new(Pool *pool, const Model *model, Listener *listener, void *context);

void run_announce(Run *run, RunItem item);

// Reports a line that went wrong, to the diagnostics and to the listener.
void run_fail(Run *run, Span place, const char *message, const Conflict *conflict,
              const GArray *reasons);

// Finds the initial states, unless that has been done. Returns whether there are any.
bool run_start(Run *run, Span place);

// With the states collected already, as after reading a saved run.
void run_set_up(Run *run);

// `condition` is needed only to explain; without it, a formula that needs explaining is left
// undone, and false is returned.
bool run_obey(Run *run, const Command *command, Span place, const Condition *condition);

// Stops because the step that was last tried has too many outcomes.
void run_stop_after_open_step(Run *run, Span place);

// Commits the step that the stepper last found.
void run_commit(Run *run, char *event, const Monitor *repair_of);

// Lets time pass up to, but not including, `time`.
void run_advance(Run *run, int64_t time);

// With `for_good`, the last time point closes and what is still open is pending.
void run_finish(Run *run, bool for_good);

#endif
