// What the tests of CTL, LTL, the mu-calculus and deontic rules share.
#ifndef REFERENCE_TEMPORAL_TRIAL_H
#define REFERENCE_TEMPORAL_TRIAL_H

#include "temporal.h"
#include "trial.h"

enum { QUESTIONS = 4 };

// A question that applies to no initial state is vacuous. This tallies the verdict.
const char *verdict_of(bool applies, bool fails);

// Asks, and requires the verdict.
bool decide(Trial *trial, const char *name, const char *text, bool applies, bool fails);
void assert_verdicts_vary(void);

// A failure must come with a path. Returns whether there is a sound one.
bool read_witness(Trial *trial, bool is_due, Path *path);

// The answer must have a path to a dead end exactly if one is reachable.
void check_dead_end(Trial *trial);
bool has_fair_loop(const Structure *structure, const Path *path);

// Adds random constraints to both.
void add_fairness(World *world, Structure *structure);

// An action, perhaps with `_` or an undeclared variable, which has one value in it.
const Term *random_pattern(World *world, bool has_variables);

void examine_ctl(Trial *trial);
void examine_fair_ctl(Trial *trial);
void examine_fair_ltl(Trial *trial);
void examine_equations(Trial *trial);
void examine_rules(Trial *trial);

#endif
