// The parts that random queries and properties share.
#ifndef REFERENCE_QUESTIONS_H
#define REFERENCE_QUESTIONS_H

#include "paths.h"
#include "trial.h"

enum { FOR_EVER = -1 };

// The value of `maxstep ::`.
const char *lengths_text(World *world, int shortest, int longest);

// Requires that the answer's first trace has this length and meets the demand.
void check_trace(Trial *trial, const Demand *demand, int length);

const Term *stamped(World *world, int step, const Term *formula);
const Term *last_step(World *world);
Scope random_scope(World *world, unsigned kinds, int variable_percent);

// Begins with an atom that is not negated, so it is plainly false where its step does not exist.
const Term *needing_its_step(World *world, bool action);
const Term *across_steps(World *world, const Term *early, const Term *late);
const Term *random_goal(World *world, States starts);
void add_condition(Demand *demand, const Term *condition);

// Chooses between all states and the initial ones, and returns the clause that says so.
const char *add_start(World *world, Demand *demand);
const char *conditions_text(World *world, const Demand *demand, int count);

#endif
