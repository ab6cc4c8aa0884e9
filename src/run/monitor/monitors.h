// The monitors of a run: their live instances, and the matches of `after` that are under way.
#ifndef CPLUSC_RUN_MONITOR_MONITORS_H
#define CPLUSC_RUN_MONITOR_MONITORS_H

#include "run/monitor/event_index.h"

// A monitor with values for its variables. It is shared by the instances that have those values.
typedef struct {
    const Monitor *monitor;
    uint32_t position; // of the monitor
    Test *context;     // NULL if it has none
    Test *rule; // the formula that `always` and `never` want at every look, and `eventually` at one
    GQueue suspended[2]; // the instances that wait for that to change, by `was_open`
    // The numbers of the events that last completed `after` for these values.
    int64_t matched, may_have_matched;
    int64_t chain; // the last chain of repairs that it had a part in
    Value values[];
} BoundMonitor;

typedef struct {
    BoundMonitor *bound;
    int64_t start;
    int64_t next_look; // while it is suspended, see agenda_next_look
    StepSet expected_awaits, broken_awaits;
    StepSet broken_may_await; // counting actions that may not have occurred
    bool unconfirmed;         // its context is yet to be looked at
    bool armed;               // `expected` has matched
    bool overdue;             // it missed its deadline before that
    bool doubtful;            // a violation would depend on an open choice
    bool was_open;            // at some look it was good in only some states
    bool by_repair;           // a repair started it
    bool ended;
    uint64_t serial; // counts the instances in the order in which they started
    GArray *merged;  // the serials of later ones that were merged with it; or NULL

    GList link; // among the live instances
    bool is_suspended;
    Wait suspension;
    GSequenceIter *alarm;
    int64_t alarm_time;
    Wait waits[]; // for each step of `expected`, and then of `broken_by`
} Instance;

// An instance, or one that was merged with it.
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
    BoundMonitor *bound;
    const GArray *options;
    bool follows_repair;
} WantedRepair;

struct Monitors {
    Pool *pool;
    Stepper *stepper;
    const Signature *signature;
    JudgementListener *listen;
    void *context;
    const GPtrArray *rules; // of Monitor
    int64_t time;
    bool has_failed;

    GQueue instances;            // the live ones, oldest first
    uint64_t started;            // instances so far
    GArray *concluded;           // of Member: those that are yet to be announced
    uint32_t distinct_instances; // when they were last merged
    EventIndex *awaiting_event;  // instances
    GSequence *alarms;           // instances, by time

    int64_t looked; // all time points up to this one are done with

    GQueue partials; // oldest first
    uint64_t partials_begun;
    GHashTable *partial_groups; // by monitor and bindings
    GArray **bound_sets; // by monitor: the sets of variables that its partial matches have had
    EventIndex *awaiting_after;

    GArray *repairs; // of WantedRepair
    uint32_t repairs_taken;
    GArray *advanced; // scratch, as are the next three
    GPtrArray *starting, *moved, *due;
    GHashTable *bound_monitors; // by monitor and values
    GHashTable
        *triggered;   // the bound monitors that a match of `after` starts, by monitor and bindings
    GPtrArray *known; // the bound monitors, oldest first
    int64_t events;   // so far
    bool is_repair;   // the transition that is being shown
    int64_t chain_time;      // of a pass that has stopped for repairs; else BEFORE_ALL_TIME
    int64_t chain;           // counts the events and time points at which repairs may be made
    int64_t chain_allowance; // the repairs that may yet follow from repairs in this chain
};

// Makes the monitors wait for the first events of their `after`.
void monitors_await_starts(Monitors *monitors);

// The part of monitors_see that starts instances.
void monitors_trigger(Monitors *monitors, const GArray *occurrences);

void monitors_begin_chain(Monitors *monitors);
// Whether the state is as the rule wants it.
Truth rule_truth(const Monitors *monitors, const BoundMonitor *bound);

// NULL after an error.
BoundMonitor *monitors_bind(Monitors *monitors, uint32_t position, const Bindings *bindings);

// The variables that `bindings` leaves free take every value that the context could allow.
const GPtrArray *monitors_bind_all(Monitors *monitors, uint32_t position, const Bindings *bindings);
Bindings bindings_of(const BoundMonitor *bound);
GBytes *bindings_key(uint32_t position, const Bindings *bindings);

// Ends the instance with a verdict. monitors_announce must follow before it is freed.
void monitors_conclude(Monitors *monitors, Instance *instance, MonitorVerdict verdict);

// Announces the verdicts at the run's time, oldest instance first, and queues their repairs.
void monitors_announce(Monitors *monitors);

// Settles whether the instance's context holds. Returns whether the instance lives.
bool monitors_confirm(Monitors *monitors, Instance *instance);

void members_add(GArray *members, const Instance *instance, MonitorVerdict verdict);
void members_sort(GArray *members);

// A copy of `model`, with room for its waits. It is not live until it is enrolled.
Instance *instance_new(const Instance *model);
void instance_enrol(Monitors *monitors, Instance *instance);
void instance_free(Monitors *monitors, Instance *instance);

// After a change: frees an instance that has ended, and has any other wait for what concerns it.
void instance_settle(Monitors *monitors, Instance *instance);

// Instances without a deadline pile up. Once they have doubled, this merges those that are alike.
void monitors_merge_instances(Monitors *monitors);

#endif
