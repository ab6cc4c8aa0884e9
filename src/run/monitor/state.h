// The monitors of a run: their live instances, and the matches of `after` that are under way.
#ifndef CPLUSC_RUN_MONITOR_STATE_H
#define CPLUSC_RUN_MONITOR_STATE_H

#include "run/monitor/plan.h"

// Which change of its rule a suspended instance waits for.
typedef enum { AWAITS_ANY, AWAITS_CERTAINTY, AWAITS_RECOVERY, AWAITED_COUNT } Awaited;

// A monitor with values for some of its variables, mostly for all. It is shared by the instances
// that have those values.
typedef struct {
    BindingKey key; // first, as it is the key
    Plan *plan;
    Test *context, *rule; // made for the first instance that needs them
    WaitQueue suspended[AWAITED_COUNT];
    WaitQueue listeners; // the instances of a rule about events that have these values in it
    // The numbers of the events that last completed `after` for these values.
    int64_t matched, may_have_matched;
    int64_t chain;   // the last chain of repairs that it had a part in
    bool is_watched; // with the plan's `failures`: it has an instance, or `is_spent`
    bool is_spent;   // that instance has ended with a violation
    bool is_marked;  // while those that are not needed are being freed
    Value values[];
} BoundMonitor;

// The transitions that a deferred start has met, each an array of Fact.
typedef struct {
    Pool *pool;
    GPtrArray *transitions;
} History;

// One whose `bound` lacks values is a deferred start: it stands for the instances that its context
// will give.
typedef struct {
    BoundMonitor *bound;
    int64_t start;
    int64_t line;            // of the row that started it
    int64_t opens, deadline; // of its current interval
    int64_t next_look;       // while it is suspended, see agenda_next_look
    int64_t
        failed_at; // the time of its last violation; for a rule about events, the event's number
    StepSet expected_awaits, broken_awaits;
    StepSet broken_may_await; // counting actions that may not have occurred
    bool unconfirmed;         // its context is yet to be looked at
    bool armed;               // `expected` has matched
    bool overdue;             // it missed its deadline before that
    bool doubtful;            // a violation would depend on an open choice
    bool was_open;            // at some look it was good in only some states
    bool was_violated;        // in this interval, and it repeats
    bool is_failing;          // since then it has neither held nor been repaired
    bool by_repair;           // a repair started it
    bool ended;
    bool has_moved; // it is in `moved`
    uint64_t
        serial;     // orders the instances by their starts; those that share one go by their values
    GArray *merged; // the serials of later ones that were merged with it; or NULL
    History *history; // of a deferred start; or NULL

    GList link; // among the live instances
    bool is_suspended;
    Wait suspension;       // or, for a rule about events, its place among the listeners
    BoundMonitor *subject; // whose listener it is; or NULL
    uint32_t alarm;        // its place in `alarms`, plus one
    int64_t alarm_time;
    Wait waits[]; // for each step of `expected`, and then of `broken_by`
} Instance;

// A verdict that is yet to be announced, or an instance that is being saved.
typedef struct {
    uint64_t serial;
    BoundMonitor *bound;
    Instance *instance; // NULL if the monitor has none
    MonitorVerdict verdict;
    int64_t line;
    const char *reason;
} Member;

// A binding for which the transition that is being shown decides a rule about events.
typedef struct {
    BoundMonitor *bound;
    Instance *instance; // NULL if the monitor has none
    Truth truth;
    const char *reason;
} Finding;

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
    Instance *repeating; // the instance, if it repeats and is still there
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
    Plan *plans;            // by monitor
    Outset outset;
    int64_t time;
    bool has_failed;
    bool have_instances; // else each transition is judged by itself, and time decides nothing

    GQueue instances;  // the live ones, oldest first
    uint64_t started;  // the next serial; those below the number of monitors are for the outset
    uint64_t enrolled; // instances so far
    GArray *concluded; // of Member: those that are yet to be announced
    uint32_t distinct_instances; // when they were last merged
    EventIndex *awaiting_event;  // instances
    GPtrArray *alarms;           // instances, as a binary heap by time
    int64_t looked;              // all time points up to this one are done with

    GQueue partials; // oldest first
    uint64_t partials_begun;
    GHashTable *partial_groups; // by monitor and bindings
    EventIndex *awaiting_after;

    GHashTable *bound_monitors;
    uint32_t needed_bound_monitors; // when the others were last freed

    int64_t events; // so far
    int64_t line;   // of the transition that is being shown, as are the next two
    bool is_repair;
    GArray *findings;
    int64_t last_line; // of the latest row
    Pool *reasons;     // of the verdicts that are yet to be announced; or NULL

    GArray *repairs; // of WantedRepair
    uint32_t repairs_taken;
    int64_t chain_time;      // of a pass that has stopped for repairs; else BEFORE_ALL_TIME
    int64_t chain;           // counts the events and time points at which repairs may be made
    int64_t chain_allowance; // the repairs that may yet follow from repairs in this chain

    GArray *advanced; // scratch, as are the rest
    GPtrArray *found, *starting, *moved, *due;
    Test *truth; // of `true`
};

static inline const Monitor *monitor_of(const Instance *instance) {
    return instance->bound->plan->monitor;
}

static inline bool instance_is_deferred(const Instance *instance) {
    return instance->bound->key.slots != instance->bound->plan->slots;
}

// bound.c: the monitors with values for their variables.

// For the values in `slots`. monitors_find_bound gives NULL if there is none yet.
BoundMonitor *monitors_bind(Monitors *monitors, Plan *plan, const Bindings *bindings, Slots slots);
BoundMonitor *monitors_find_bound(const Monitors *monitors, const Plan *plan,
                                  const Bindings *bindings, Slots slots);
// Gives the variables that `match` leaves free every value that the plan's range allows. The list
// is good until the next call.
const GPtrArray *monitors_bind_all(Monitors *monitors, Plan *plan, const Bindings *match);
// Makes the tests that an instance needs. Returns false after an error.
bool bound_prepare(Monitors *monitors, BoundMonitor *bound);
int bound_compare(const Monitors *monitors, const BoundMonitor *first, const BoundMonitor *second);
// Whether the state is as the rule wants it.
Truth rule_truth(const Monitors *monitors, const BoundMonitor *bound);
// Those whose last match of `after` bears on a match that is under way, in order. The caller frees
// the list.
GPtrArray *monitors_completions(const Monitors *monitors);
// In order. The caller frees the list.
GPtrArray *monitors_spent(const Monitors *monitors);
// Once their number has doubled, frees those that nothing needs.
void monitors_collect_bound(Monitors *monitors);
void monitors_free_bound(Monitors *monitors);

// instances.c

// An instance as it starts, with room for its waits. It is not live until it is enrolled. NULL
// after an error.
Instance *instance_new(Monitors *monitors, BoundMonitor *bound, int64_t start, bool doubtful);
void instance_enrol(Monitors *monitors, Instance *instance, uint64_t serial);
// Frees one that is in no queue.
void instance_free(Instance *instance);
// After a change: frees an instance that has ended, and has any other wait for what concerns it.
void instance_settle(Monitors *monitors, Instance *instance);
// Settles whether the instance's context holds. Returns whether the instance lives.
bool instance_confirm(Monitors *monitors, Instance *instance);
// Moves its patterns on. Returns whether the event breaks it.
bool instance_advance(const Monitors *monitors, Instance *instance, const GArray *occurrences);
// Instances without a deadline pile up. Once they have doubled, this merges those that are alike.
void monitors_merge_instances(Monitors *monitors);

// verdicts.c

// Adds `member`, and a copy for each instance that was merged with its own.
void members_add(GArray *members, Member member);
void members_sort(const Monitors *monitors, GArray *members);
// Ends the instance with a verdict. monitors_announce must follow before it is freed.
void monitors_conclude(Monitors *monitors, Instance *instance, MonitorVerdict verdict);
// Takes in what a look at an instance has decided. `truth` is that of what the rule wants, and
// `finding` is that of a rule about events, or NULL.
void monitors_judge(Monitors *monitors, Instance *instance, MonitorVerdict verdict, Truth truth,
                    const Finding *finding);
// Announces the verdicts at the run's time, oldest instance first, and queues their repairs.
void monitors_announce(Monitors *monitors);
void monitors_begin_chain(Monitors *monitors);

// triggers.c

// Makes the monitors wait for the first events of their `after`.
void monitors_await_starts(Monitors *monitors);
// The part of monitors_see that starts instances.
void monitors_trigger(Monitors *monitors, const GArray *occurrences);

#endif
