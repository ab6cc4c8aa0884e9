// What the parts of the lifted stepper share.
#ifndef CPLUSC_RUN_LIFTED_LIFTED_H
#define CPLUSC_RUN_LIFTED_LIFTED_H

#include "run/lifted/initial.h"
#include "run/lifted/step.h"
#include "run/lifted/view.h"

typedef struct {
    Stepper interface; // first, so that a Stepper is its LiftedStepper
    Pool *pool;
    Schema *schema;
    Database *database;
    Step step;
    GPtrArray *assumptions; // of Condition
    Start start;            // the last attempt
    bool is_at_spec_start;  // the state is the one that the spec alone gives
    GString *obstacle_text;
    GArray *occurrences;
    View *view;

    GHashTable *queries;        // the compiled formulas of the lasting tests
    GPtrArray *watched_queries; // those of which a test has been watched
    GQueue changed_tests;
    GPtrArray *followed_finders; // those that have been asked for changes
} LiftedStepper;

// Fill in their parts of the interface.
void lifted_add_formulas(Stepper *interface);
void lifted_add_finders(Stepper *interface);
void lifted_add_explanations(Stepper *interface);
void lifted_add_saving(Stepper *interface);

// Reports an error, which fails the stepper.
void lifted_refuse(LiftedStepper *stepper, Obstacle obstacle);
// Runs a plan on the state, with distinct solutions. Returns whether it stopped at one. Arithmetic
// that goes wrong, and a solution in an object that nothing has named, are errors.
bool lifted_run(LiftedStepper *stepper, JoinPlan *plan, Yield *yield, void *context);

// After a commit: note what it has changed.
void tests_follow(LiftedStepper *stepper);
void finders_follow(LiftedStepper *stepper);

void finders_visit_values(const LiftedStepper *stepper, ValueVisitor *visit, void *context);

// Ends the last step, whether it was committed or not.
static inline void lifted_settle(const LiftedStepper *stepper) {
    database_settle(stepper->database, stepper->database->versions[VERSION_CURRENT]);
}

#endif
