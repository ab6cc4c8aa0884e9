// Run-time monitors. In: the transitions of a run, and the passing of time. Out: verdicts, and the
// repairs that they call for. They read the state through the stepper, and never change it.
#ifndef CPLUSC_RUN_MONITOR_H
#define CPLUSC_RUN_MONITOR_H

#include "run/bindings.h"

typedef enum {
    MONITOR_SATISFIED,
    MONITOR_VIOLATED,
    MONITOR_BROKEN,
    MONITOR_PENDING,
    MONITOR_UNCERTAIN
} MonitorVerdict;

const char *monitor_verdict_name(MonitorVerdict verdict);

typedef struct {
    const Monitor *monitor;
    const Value *bindings; // by slot
    MonitorVerdict verdict;
    int64_t time;
    int64_t line;       // of the log's row that decided it or, for a deadline, started it; or 0
    const char *reason; // of a violation, if reasons are wanted and the rule has fluents; or NULL
} Judgement;

typedef void JudgementListener(const Judgement *judgement, void *context);

typedef struct {
    const Monitor *monitor;
    Bindings bindings;
    const GArray *options; // of PatternStep: the first that is executable is to be performed
    bool is_endless;       // it is one too many in a chain of repairs that call for each other
} Repair;

// What is known of a run by its first stamp.
typedef struct {
    int64_t time; // 0, or on a clock that stamp
    bool on_clock;
    bool wants_reasons;
} Outset;

// Time can pass for long within one line, so its loops poll for cancellation this often.
enum { TURNS_PER_POLL = 64 };

typedef struct Monitors Monitors;

// NULL after an error.
Monitors *monitors_new(Pool *pool, Stepper *stepper, JudgementListener *listen, void *context);
// Starts the monitors that have no `after`.
void monitors_start(Monitors *monitors, Outset outset);
// If there are any, shows them the transition that the stepper has found for the actions in
// `named`, before it is made. `line` is that of a log's row, or 0.
void monitors_preview(Monitors *monitors, const GArray *named, int64_t time, int64_t line,
                      bool is_repair);
// The stepper has now made that transition.
void monitors_see(Monitors *monitors);
// Whether the passing of time can decide anything. If not, monitors_pass need not be called.
bool monitors_heed_time(const Monitors *monitors);
// Looks at the time points up to and including `until`. It returns true early at one where repairs
// are wanted, and is to be called again once they are made; likewise if the call is cancelled.
// `now` becomes the last one looked at.
bool monitors_pass(Monitors *monitors, int64_t until, int64_t *now);
// Takes the next repair that is wanted, if any is. A repair that monitors_preview is shown before
// the next call is taken to be this one.
bool monitors_take_repair(Monitors *monitors, Repair *repair);
// Gives what is still open the verdict `pending`. If the run `is_complete`, an `eventually` is
// violated instead.
void monitors_end(Monitors *monitors, int64_t time, bool is_complete);
// Whether a rule could not be evaluated since this was last asked. The error has been reported.
bool monitors_have_failed(Monitors *monitors);

// Visits every value that the monitors hold.
void monitors_visit_values(const Monitors *monitors, ValueVisitor *visit, void *context);

// Is given an array of Fact, and returns whether to stop.
typedef bool EventVisitor(const GArray *actions, void *context);
// Visits the events that a repair could be, in order of preference. Returns whether it was stopped.
bool repair_visit_events(const Signature *signature, const Repair *repair, EventVisitor *visit,
                         void *context);

// Adds the monitors' fields to a saved run.
void monitors_save(const Monitors *monitors, json_t *saved);
// In place of monitors_start. The time points up to `looked` are done with. Returns NULL, or why
// the saved run does not fit.
const char *monitors_restore(Monitors *monitors, Pool *pool, json_t *saved, Outset outset,
                             int64_t time, int64_t looked);

#endif
