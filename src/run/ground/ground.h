// What the parts of the ground stepper share.
#ifndef CPLUSC_RUN_GROUND_GROUND_H
#define CPLUSC_RUN_GROUND_GROUND_H

#include "run/ground/successors.h"
#include "run/ground/view.h"
#include "run/ground/watch.h"

typedef struct {
    Stepper interface; // first, so that a Stepper is its GroundStepper
    Pool *pool;
    Model model; // with the system for narratives
    Task *task;
    Lit initial;
    GPtrArray *assumptions; // of Condition
    States *states;
    Successors *successors;
    View *view;
    Watcher *watcher;
    GPtrArray *finder_watchers;
    GArray *sought;          // of Lit: what finders ask of transitions
    Pool *test_pool;         // of the lasting tests, which their owners may free as the run ends
    GHashTable *spare_tests; // the lasting ones that have been freed, by ground_key
    Origin *origins;         // by variable
    GArray *atoms, *occurrences;
    uint32_t picked_state;
    Pool *picked_pool;
    Grounder *picked; // evaluates in the state that is picked
} GroundStepper;

// Fill in their parts of the interface.
void ground_add_formulas(Stepper *interface);
void ground_add_finders(Stepper *interface);
void ground_add_explanations(Stepper *interface);

// The atoms of an array of Fact. Good until the next call.
const GArray *ground_atoms_of(GroundStepper *stepper, const GArray *facts);
// Makes the collected states the current ones.
void ground_commit_states(GroundStepper *stepper);
// NO_INDEX if the constant is a gate.
uint32_t ground_variable_of(const GroundStepper *stepper, Ground constant);

#endif
