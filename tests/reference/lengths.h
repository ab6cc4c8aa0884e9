// Conditions that use `maxstep` and step variables as numbers. What they mean at one length says
// little about another, so the product may search length by length and give up at its limit.
#ifndef REFERENCE_LENGTHS_H
#define REFERENCE_LENGTHS_H

#include "world.h"

// The length limit for such conditions. It is above every number in them.
enum { SHORT_LENGTH = 10 };

// Whether the reference can afford to search up to `far_length`.
bool is_small(const World *world);

// Where the reference stops looking for a path that refutes a proof.
int far_length(const World *world);

// A comparison that reads no constant. `step` is NULL, or a variable over steps.
const Term *random_length_test(World *world, const Term *step);

// A property may not have a stamp that is missing at one of its lengths, from `shortest` up.
const Term *random_length_condition(World *world, bool is_property, int shortest);

// Compares the number of steps at which something holds. Only for short paths.
const Term *random_step_count(World *world);

#endif
