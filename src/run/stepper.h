// Finds the successors of a set of states under an event. No solver is called unless the open part
// of the transition is cyclic or large.
#ifndef CPLUSC_RUN_STEPPER_H
#define CPLUSC_RUN_STEPPER_H

#include "run/machine.h"
#include "run/states.h"
#include "theory/solver.h"

// A value that an action has in some, or all, of the transitions.
typedef struct {
    uint32_t atom;
    bool certain;
} Occurrence;

typedef struct {
    uint32_t variable;
    const Law *law; // NULL if it is open which law it was
} Setting;

typedef enum { STEP_IMPOSSIBLE, STEP_FROM_SOME, STEP_FROM_ALL, STEP_TOO_OPEN } StepOutcome;

typedef struct Residue Residue;

typedef struct {
    Pool *pool;
    const System *system;
    States *states;
    Machine *machine;
    Simulator *simulator;
    Residue *residue;
    Solver solver;

    GArray *named;          // the atoms that the net has as named
    uint32_t *given;        // by constant: the position that the event names, plus one
    GArray *active;         // the actions that occur, and the fluents that change, in the net
    uint32_t *active_place; // by constant, plus one

    // Of the last step.
    uint64_t transitions;
    uint64_t effort;
    int64_t patience; // for trying values one by one
    Work work;        // of the solver
    bool too_open;
    uint64_t *sightings; // by atom of an action
    GArray *occurrences; // by atom
    GArray *settings;
    uint32_t *setting_place; // by variable, plus one
} Stepper;

Stepper *stepper_new(Pool *pool, States *states, Solver solver);

// Collects the successors in `states`, but does not commit them. `atoms` are the named values of
// actions.
StepOutcome stepper_try(Stepper *stepper, const GArray *atoms);

// Records the transition that the net now holds, if it is one.
void stepper_record(Stepper *stepper, uint32_t row);

// The open part, by a solver.
void residue_solve(Stepper *stepper, uint32_t row);

#endif
