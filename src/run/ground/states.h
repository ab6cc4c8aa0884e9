// The exact set of states that a narrative may be in: the values that all of them share, and a row
// for each over the variables in which they differ.
#ifndef CPLUSC_RUN_GROUND_STATES_H
#define CPLUSC_RUN_GROUND_STATES_H

#include "run/stepper.h"

typedef struct {
    uint32_t variable, position;
} Assignment;

typedef struct {
    const System *system;
    uint32_t *shared; // by variable; stale for an open one
    GArray *open;     // variables
    uint32_t *column; // by variable: its position in `open`, plus one
    GArray *rows;
    uint32_t row_count;
    GArray *touched; // the variables that the last change may have changed

    // The set that is being collected, as differences from `shared`.
    GArray *differences, *ends;
    GArray *varied;  // the variables of the differences
    uint32_t *place; // by variable: its position in `varied`, plus one
    Fold *evaluator;
    uint32_t evaluated_block;
} States;

States *states_new(Pool *pool, const System *system);

static inline const uint32_t *states_row(const States *states, uint32_t row) {
    return &AT(states->rows, uint32_t, (size_t)row * states->open->len);
}

uint32_t states_position(const States *states, uint32_t row, uint32_t variable);

// A new set is collected state by state; a later difference for a variable overrides an earlier
// one.
void states_begin(States *states);
void states_differ(States *states, uint32_t variable, uint32_t position);
void states_differ_as_row(States *states, uint32_t row);
void states_end_state(States *states);
static inline uint32_t states_collected(const States *states) {
    return states->ends->len;
}

// Whether so many states, that differ in so many variables, are within the limit.
bool states_allowed(const States *states, double count, uint32_t width);

// Whether the collected states are within the limit, or `slack` times it. Repeats are dropped only
// when that matters.
bool states_fit(States *states, uint32_t slack);

// Makes the collected states, of which there is at least one, the set.
void states_commit(States *states);

// Loads a row's open variables, at step 0.
void states_load_row(const States *states, uint32_t row, Simulator *simulator);
void states_load_touched(const States *states, Simulator *simulator);

bool states_satisfy(States *states, uint32_t row, Lit lit);

Truth states_truth(States *states, Lit lit);

// The position of every fluent in one state, by constant.
Trace *states_trace(const States *states, uint32_t row, Pool *pool);

// Collects the states that satisfy `initial`. They differ in the variables added to `open`.
// OUTCOME_UNKNOWN if there are more than the limit, or the work runs out.
Outcome initial_states_collect(States *states, Lit initial, Solver solver, Work *work,
                               GArray *open);

#endif
