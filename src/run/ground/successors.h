// Finds the successors of a set of states under an event. No solver is called unless the open part
// of the transition is cyclic or large.
#ifndef CPLUSC_RUN_GROUND_SUCCESSORS_H
#define CPLUSC_RUN_GROUND_SUCCESSORS_H

#include "run/ground/open_part.h"
#include "run/ground/states.h"

// A value that an action has in some, or all, of the transitions.
typedef struct {
    uint32_t atom;
    bool certain;
} ActionAtom;

typedef struct {
    uint32_t variable;
    const Law *law; // NULL if it is open which law it was
} Setting;

typedef struct {
    Pool *pool;
    const System *system;
    States *states;
    NextState *next_state;
    Simulator *simulator;
    Residual *residual;
    Solver solver;

    GArray *named;          // the atoms that the simulator has as named
    uint32_t *given;        // by constant: the position that the event names, plus one
    GArray *active;         // the actions that occur, and the fluents that change, in the simulator
    uint32_t *active_place; // by constant and then by sought formula, plus one

    // Of the last step.
    uint64_t transitions;
    uint64_t effort;
    int64_t search_budget; // for trying values one by one
    Work work;             // of the solver
    bool too_open;
    uint64_t *occurrence_counts; // by atom of an action
    GArray *occurrences;         // by atom
    GArray *settings;
    uint32_t *setting_place; // by variable, plus one
    GArray *found;           // the places of the sought formulas that held in some transition
    uint64_t *found_counts;  // by place
} Successors;

// `sought` are literals over the atoms of a state and its event. Each step tells which of them
// held.
Successors *successors_new(Pool *pool, States *states, Solver solver, const GArray *sought);

// Collects the successors in `states`, but does not commit them. `atoms` are the named values of
// actions.
StepOutcome successors_try(Successors *successors, const GArray *atoms);

#endif
