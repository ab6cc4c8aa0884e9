// Run-time monitors. In: the transitions of a run, and the passing of time. Out: verdicts, and the
// repairs that they call for. They read the state through the stepper, and never change it.
#ifndef CPLUSC_RUN_MONITOR_H
#define CPLUSC_RUN_MONITOR_H

#include "run/stepper.h"

#include <jansson.h>

#define BEFORE_ALL_TIME INT64_MIN
// Far below the largest integer, so that deadlines can be added to any stamp.
#define LATEST_TIME (INT64_C(1) << 61)

// Whether a saved run could have this time.
static inline bool is_time(int64_t time) {
    return time >= -2 * LATEST_TIME && time <= 2 * LATEST_TIME;
}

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
} Judgement;

typedef void JudgementListener(const Judgement *judgement, void *context);

typedef struct {
    const Monitor *monitor;
    Bindings bindings;
    const GArray *options; // of PatternStep: the first that is executable is to be performed
    bool is_endless;       // it is one too many in a chain of repairs that call for each other
} Repair;

typedef struct Monitors Monitors;

Monitors *monitors_new(Pool *pool, Stepper *stepper, JudgementListener *listen, void *context);
// Starts the monitors that have no `after`.
void monitors_start(Monitors *monitors);
// Shows them the transition that the stepper has just made.
void monitors_see(Monitors *monitors, int64_t time, bool is_repair);
// Looks at the time points up to and including `until`. It returns true early at one where repairs
// are wanted, and is to be called again once they are made. `now` becomes the last one looked at.
bool monitors_pass(Monitors *monitors, int64_t until, int64_t *now);
// Takes the next repair that is wanted, if any is.
bool monitors_take_repair(Monitors *monitors, Repair *repair);
// Gives what is still open the verdict `pending`.
void monitors_end(Monitors *monitors, int64_t time);
// Whether a rule could not be evaluated since this was last asked. The error has been reported.
bool monitors_have_failed(Monitors *monitors);

// Whether an action's value fits a step of a pattern, extending `bindings`.
bool step_matches(const Signature *signature, const PatternStep *step, const Fact *action,
                  Bindings *bindings);

// Adds the monitors' fields to a saved run.
void monitors_save(const Monitors *monitors, json_t *saved);
// Returns NULL, or why the saved run does not fit.
const char *monitors_restore(Monitors *monitors, Pool *pool, json_t *saved, int64_t time);
// A value as monitors_save writes it; VALUE_UNDEFINED if it is none.
Value saved_value_read(const Signature *signature, const char *text);

#endif
