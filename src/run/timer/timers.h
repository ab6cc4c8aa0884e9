// What the parts of the timers share.
#ifndef CPLUSC_RUN_TIMER_TIMERS_H
#define CPLUSC_RUN_TIMER_TIMERS_H

#include "run/timer.h"

// A timer with values for its variables, for as long as its condition holds.
typedef struct {
    BindingKey key;  // first, as it is the key
    int64_t due;     // FOR_EVER once it has fired
    int64_t line;    // of the log's row that started it; or 0
    uint64_t serial; // counts the spells in the order in which they started
    GList link;      // among those of its timer that are running
    Value values[];
} Spell;

struct Timers {
    Stepper *stepper;
    const GPtrArray *rules; // of Timer
    Finder **finders;       // by timer, as is the next
    GQueue *running;        // by when they are due
    GHashTable *spells;
    GPtrArray *starting; // scratch
    uint64_t started;
    uint32_t position; // of the timer whose changes are being visited
    TimerNames names;
};

static inline bool timer_runs(const Timer *timer, Truth condition) {
    return condition == TRUTH_TRUE || (condition == TRUTH_OPEN && timer->runs_in_doubt);
}

// A spell that has yet to be scheduled; NULL if there is one for these values already.
Spell *spell_add(Timers *timers, BindingKey key);
void spell_schedule(Timers *timers, Spell *spell, int64_t due, int64_t line);

#endif
