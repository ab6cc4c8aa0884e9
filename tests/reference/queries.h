// Random queries, and their solutions.
#ifndef REFERENCE_QUERIES_H
#define REFERENCE_QUERIES_H

#include "questions.h"

typedef struct {
    Demand demand;
    int shortest, longest;
    bool from_initial;
    bool may_be_unknown;   // it has no last length, and cannot be restated for all lengths
    const Term *invariant; // with `maxstep :: any`
    const char *text;      // without its full stop
} Query;

Query random_query(World *world);

// It has `maxstep` or a step variable as a number.
Query random_length_query(World *world);

// `maxstep :: any`. The first condition is the start, and the second is the goal.
Query random_unsolvable_query(World *world);

// At the least length that has any.
double count_solutions(const World *world, const Query *query, int *length);

// Sets the trial's length limit to suit the query. `clauses` are added to it.
bool pose_query(Trial *trial, const Query *query, const char *clauses);

#endif
