// The timers of a run. In: the changes of the state. Out: the actions that fall due, in order. A
// timer runs while its condition holds in every possible state, as the run's own act cannot be
// evidence about the world.
#ifndef CPLUSC_RUN_TIMER_H
#define CPLUSC_RUN_TIMER_H

#include "run/bindings.h"

typedef struct Timers Timers;

// The keys of a saved run, and what its messages call a rule.
typedef struct {
    const char *rules, *spells, *noun;
} TimerNames;

// `rules` is a list of Timer. NULL after an error.
Timers *timers_new(Pool *pool, Stepper *stepper, const GPtrArray *rules, TimerNames names);
// Starts and cancels timers. To be called at the outset, and after each change of the state.
// `line` is that of the log's row that led to the change, or 0.
void timers_follow(Timers *timers, int64_t time, int64_t line);
// When the next one is due, or FOR_EVER.
int64_t timers_next(const Timers *timers);
// Takes the one that is due next. The key's values are good until the state changes. `line` becomes
// the one that started it.
BindingKey timers_take(Timers *timers, int64_t *line);
// Whether its condition holds, and it has been taken or is due by `time`.
bool timers_have_expired(const Timers *timers, BindingKey key, int64_t time);
// Starts it again, if its condition holds.
void timers_restart(Timers *timers, BindingKey key, int64_t time, int64_t line);

// Visits every value that the timers hold.
void timers_visit_values(const Timers *timers, ValueVisitor *visit, void *context);

// Adds the timers' fields to a saved run.
void timers_save(const Timers *timers, json_t *saved);
// Returns NULL, or why the saved run does not fit.
const char *timers_restore(Timers *timers, Pool *pool, json_t *saved, int64_t time);

#endif
