// The monitors of a run: their live instances, and the matches of `after` that are under way.
#ifndef CPLUSC_RUN_WATCHERS_H
#define CPLUSC_RUN_WATCHERS_H

#include "run/lookout.h"
#include "run/run.h"
#include "run/waiters.h"

// A monitor with values for its variables. It is shared by the instances that have those values.
typedef struct {
    const Monitor *monitor;
    uint32_t position; // of the monitor
    Lit context;
    Sentry sentry;    // for what `always` and `never` want at every look, and `eventually` at one
    GQueue dozers[2]; // the instances that wait for that to change, by whether they have wavered
    // The numbers of the events that last completed `after` for these values.
    int64_t matched, may_have_matched;
    int64_t chain; // the last chain of repairs that it had a part in
    Value values[];
} Subject;

typedef struct {
    Subject *subject;
    int64_t start;
    int64_t next_look; // while it dozes, see agenda_next_look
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

    GList link; // among the live instances
    bool dozing;
    Wait doze;
    GSequenceIter *alarm;
    int64_t alarm_time;
    Wait waits[]; // for each step of `expected`, and then of `broken_by`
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
    bool is_start; // it stands for the matches that have yet to begin
    GList link;
    Wait wait;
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
    GQueue instances;            // the live ones, oldest first
    uint64_t started;            // instances so far
    GArray *concluded;           // of Member: those that are yet to be announced
    uint32_t distinct_instances; // when twins were last merged
    Waiters *awaiting_event;     // instances
    GSequence *alarms;           // instances, by time
    Lookout *lookout;
    int64_t looked; // all time points up to this one are done with

    GQueue partials; // oldest first
    uint64_t partials_begun;
    GHashTable *partial_groups; // by monitor and bindings
    GArray **bound_sets; // by monitor: the sets of variables that its partial matches have had
    Waiters *awaiting_after;

    GArray *repairs;  // that are due
    GArray *advanced; // scratch, as are the next three
    GPtrArray *starting, *moved, *due;
    GHashTable *subjects;  // by monitor and values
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

// Makes the monitors wait for the first events of their `after`.
void watchers_await_starts(Watchers *watchers);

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
GBytes *bindings_key(uint32_t position, const Bindings *bindings);

// Ends the instance with a verdict. watchers_announce must follow before it is freed.
void watchers_conclude(Watchers *watchers, Instance *instance, MonitorVerdict verdict);

// Announces the verdicts at the run's time, oldest instance first, and queues their repairs.
void watchers_announce(Watchers *watchers);

// Settles whether the instance's context holds. Returns whether the instance lives.
bool watchers_confirm(Watchers *watchers, Instance *instance);

void members_add(GArray *members, const Instance *instance, MonitorVerdict verdict);
void members_sort(GArray *members);

// A copy of `model`, with room for its waits. It is not live until it is enrolled.
Instance *instance_new(const Instance *model);
void instance_enrol(Watchers *watchers, Instance *instance);
void instance_free(Watchers *watchers, Instance *instance);

// After a change: frees an instance that has ended, and has any other wait for what concerns it.
void instance_settle(Watchers *watchers, Instance *instance);

// Instances without a deadline pile up. Once they have doubled, this merges those that are alike.
void watchers_merge_twins(Watchers *watchers);

#endif
