// Random norms, and a naive reading of them.
#ifndef REFERENCE_NORMS_H
#define REFERENCE_NORMS_H

#include "world.h"

enum { MOST_NORMS = 4, NORM_BINDINGS = 4 };
enum { POWER, PERMISSION, OBLIGATION, CLAUSES };

typedef struct {
    const Family *family;
    const Term *act, *agent;
    const Term *clauses[CLAUSES]; // NULL if left out; only the act's variables are free
    int within;
    // By binding of X and Y, and by whether possibility is enough: when the obligation falls due.
    int due[NORM_BINDINGS][2];
} Norm;

typedef struct {
    World *world;
    Norm of[MOST_NORMS];
    int count;
    GPtrArray *expected; // in a run: the texts of the breaches that are yet to be compared
} Norms;

// Appends them to the world's text, at most one for each family. There may be none.
Norms add_norms(World *world, bool has_deadlines);

// `formula` for some values of `variables`.
const Term *for_some(World *world, unsigned variables, const Term *formula);

// `acts(..)`, `compliant(..)` or `compliant`.
const Term *random_conduct(const Norms *norms);

// A run. `transitions` are those that the event may have been.
void naive_judge(Norms *norms, const GPtrArray *transitions, int time);
void naive_follow(Norms *norms, States possible, int time);
// Lets the deadlines before `time` pass.
void naive_pass(Norms *norms, int time);

const char *breach_text(World *world, int time, const char *act, int agent, const char *verdict,
                        bool is_uncertain);

#endif
