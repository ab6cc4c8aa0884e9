// The monitors of a run: their live instances, and the matches of `after` that are under way.
#ifndef CPLUSC_RUN_WATCHERS_H
#define CPLUSC_RUN_WATCHERS_H

#include "run/patterns.h"
#include "run/run.h"

// A monitor with values for its variables. It is shared by the instances that have those values.
typedef struct {
    const Monitor *monitor;
    uint32_t position; // of the monitor
    Lit context;
    Lit good; // what `always` and `never` want at every look, and `eventually` at one
    // The numbers of the events that last completed `after` for these values.
    int64_t matched, may_have_matched;
    int64_t chain; // the last chain of repairs that it had a part in
    Value values[];
} Subject;

typedef struct {
    Subject *subject;
    int64_t start;
    int64_t next_look;
    StepSet expected_awaits, broken_awaits;
    StepSet broken_may_await; // counting actions that may not have occurred
    bool unconfirmed;         // its context is yet to be looked at
    bool armed;               // `expected` has matched
    bool overdue;             // it missed its deadline before that
    bool doubtful;            // a violation would depend on an open choice
    bool wavered;             // at some look it was good in only some states
    bool by_repair;           // a repair started it
    bool ended;
    uint64_t serial; // counts the instances in the order in which they started
    GArray *twins;   // the serials of later ones that were merged with it; or NULL
} Instance;

// An instance or one of its twins.
typedef struct {
    uint64_t serial;
    const Instance *instance;
    MonitorVerdict verdict; // if it has been concluded
} Member;

// A match of an `after` pattern that awaits one step.
typedef struct {
    uint32_t position; // of the monitor
    uint32_t step;
    int64_t since; // the number of its first event
    bool doubtful;
    Bindings bindings;
} Partial;

typedef struct {
    Subject *subject;
    const GArray *options;
    bool follows_repair;
} Repair;

struct Watchers {
    Run *run;
    const GPtrArray *monitors;
    GArray *instances;
    uint64_t started;            // instances so far
    GArray *concluded;           // of Member: those that are yet to be announced
    uint32_t distinct_instances; // when twins were last merged
    GArray *partials;
    GArray *repairs;              // that are due
    GArray *advanced, *decisions; // scratch
    GHashTable *subjects;         // by monitor and values
    GHashTable *triggered; // the subjects that a match of `after` starts, by monitor and bindings
    GPtrArray *known;      // the subjects, oldest first
    int64_t events;        // so far
    bool repairing;
    int64_t chain;           // counts the events and time points at which repairs may be made
    int64_t chain_allowance; // the repairs that may yet follow from repairs in this chain
};

Watchers *watchers_new(Run *run);

// Starts the monitors that have no `after`.
void watchers_start(Watchers *watchers);

// Shows the monitors a transition. Repairs that it makes due wait for watchers_repair.
void watchers_see(Watchers *watchers, const GArray *occurrences);

// The part of watchers_see that starts instances.
void watchers_trigger(Watchers *watchers, const GArray *occurrences);

void watchers_begin_chain(Watchers *watchers);
void watchers_repair(Watchers *watchers);

// Looks at the time points up to and including `time`.
void watchers_pass(Watchers *watchers, int64_t time);
void watchers_end(Watchers *watchers);

// NULL after an error.
Subject *watchers_subject(Watchers *watchers, uint32_t position, const Bindings *bindings);

// The variables that `bindings` leaves free take every value that the context could allow.
const GPtrArray *watchers_subjects(Watchers *watchers, uint32_t position, const Bindings *bindings);
Bindings subject_bindings(const Subject *subject);

// Ends the instance with a verdict. watchers_announce must follow before the instances are moved.
void watchers_conclude(Watchers *watchers, Instance *instance, MonitorVerdict verdict);

// Announces the verdicts at the run's time, oldest instance first, and queues their repairs.
void watchers_announce(Watchers *watchers);

// Settles whether the instance's context holds. Returns whether the instance lives.
bool watchers_confirm(Watchers *watchers, Instance *instance);

void members_add(GArray *members, const Instance *instance, MonitorVerdict verdict);
void members_sort(GArray *members);

// Drops the instances that have ended.
void watchers_sweep(Watchers *watchers);

// Instances without a deadline pile up. Once they have doubled, this merges those that are alike.
void watchers_merge_twins(Watchers *watchers);

#endif
