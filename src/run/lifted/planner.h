// Turns a formula into a join plan. It starts from the event or the touched entries where it can,
// then takes the cheapest generator each time, and tests each goal as soon as it is ready.
#ifndef CPLUSC_RUN_LIFTED_PLANNER_H
#define CPLUSC_RUN_LIFTED_PLANNER_H

#include "run/lifted/plan.h"

// What to do about a variable that nothing guards.
typedef enum {
    GUESS_NOTHING,
    GUESS_OBJECTS,  // of an open sort: try the named ones, and made-up ones for all the rest
    GUESS_ANYTHING, // also try only some members of a wide sort, which is enough to explain
} Guessing;

typedef struct {
    Pool *pool;
    const Signature *signature;
    Span span; // of what is being planned
    Guessing guessing;
    uint32_t guesses;  // around the operator being planned
    Obstacle obstacle; // why the last call failed
} Planner;

// The error for a variable that nothing guards.
Obstacle unguarded_obstacle(Pool *pool, const Register *variable);

// `given` are the registers that will have values; either list may be NULL. NULL on failure.
JoinPlan *plan_new(Planner *planner, const Form *formula, const GPtrArray *given,
                   const GPtrArray *wanted);

// Plans the quantifiers and sums within a form, all of whose free registers will have values.
bool plan_within(Planner *planner, const Form *form);

// A plan for the conjunction of a delta and a formula; without the delta if that is too complex.
JoinPlan *plan_with_delta(Planner *planner, const Form *delta, const Form *formula,
                          const GPtrArray *wanted);

#endif
