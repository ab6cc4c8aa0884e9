// A narrative being replayed: its stepper, its time and its monitors.
#ifndef CPLUSC_RUN_REPLAY_RUN_H
#define CPLUSC_RUN_REPLAY_RUN_H

#include "run/replay/command.h"
#include "run/replay/item.h"
#include "run/timer.h"

typedef struct {
    Pool *pool;
    const Description *description;
    Diagnostics *diagnostics;
    const Limits *limits;
    Stepper *stepper;
    Monitors *monitors;
    Timers *timers;
    Norms *norms;
    bool is_strict; // a forbidden act or an unmet obligation fails the run
    bool makes_repairs;
    bool heeds_time; // something can happen between two stamps
    Listener *listener;
    void *listener_context;
    Interests interests;
    int64_t announced; // the time of the last transition that the listener was told of
    GString *row_text;
    GArray *timer_event; // of Fact
    bool keeps_going;    // after a bad or impossible line
    bool is_complete;    // nothing will follow the last line

    GPtrArray *assumptions; // the formulas of the `initially` lines, as text
    bool started;
    int64_t time;
    int64_t
        outset; // when what has no start of its own started; BEFORE_ALL_TIME until the first stamp
    bool on_clock;         // times are seconds since 1970, and are printed as dates
    int64_t line;          // of the row being performed, or that started the firing timer; else 0
    int64_t rows, skipped; // a narrative's rows are its events
    bool time_has_passed;  // a bare stamp has closed the time point

    uint64_t names_at_collection, collection_cost; // as of the last collection

    bool is_interrupted;     // it was ended before its input
    const char *stop_reason; // why that was, or why it stopped without a failure; or NULL

    bool stopped;
    bool missed;    // an expectation, an impossible line or a violation: exit 1
    bool undecided; // exit 3
    bool refused;   // bad input: exit 2
} Run;

// NULL after an error.
Run *run_new(Pool *pool, Stepper *stepper, bool makes_repairs, Listener *listener, void *context);
// ITEM_START or ITEM_RESUMPTION.
void run_announce_state(Run *run, RunItemKind kind);

// Takes an `initially` line. The condition must outlive the run.
void run_assume(Run *run, const Command *command, const Condition *condition);
// Forgets those lines.
void run_retract(Run *run);
Outset run_outset(const Run *run);

// Finds the initial states, unless that has been done. Returns whether there are any.
bool run_start(Run *run, Span place);
// Lets time pass up to, but not including, `time`.
void run_advance(Run *run, int64_t time);
// Whether monitors, timers or deadlines have closed this time point, so that no event may have its
// stamp.
bool run_is_past(const Run *run, int64_t time);
// Closes the current time point: the monitors look at it.
void run_close_time_point(Run *run);
// `condition` is the command's own, and is needed only to explain or answer. Without it, a command
// that needs it is left undone, and false is returned.
bool run_perform(Run *run, const Command *command, Span place, const Condition *condition);
// Starts and cancels timers and deadlines, after a change of the state that is no transition.
void run_follow(Run *run);
// The short way, for an array of Fact from the row at `line`. An event that is not executable is
// left undone, and false is returned.
bool run_perform_row(Run *run, const GArray *actions);
// Reports a line that is bad input, by a list of Diagnostic. `line` is a log's, or 0.
void run_refuse(Run *run, const GPtrArray *diagnostics, int64_t line, bool is_at_limit);
// Polls. If the call is cancelled, reports that and stops the run as undecided.
bool run_stop_if_cancelled(Run *run);
// The run frees its temporary names when it ends.
void run_own_names(Run *run);
// Between lines: now and then frees the temporary names that the stepper, the monitors and the
// timers do not hold. Returns whether it did, and so whether the caller must forget its own.
bool run_collect_names(Run *run);
// The error for a time that is not of the run's kind.
const char *mixed_times_message(bool on_clock);
// With `for_good`, the last time point closes and what is still open is pending.
void run_finish(Run *run, bool for_good);

#endif
