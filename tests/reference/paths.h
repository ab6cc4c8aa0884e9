// Counts the paths of one length that satisfy stamped conditions.
#ifndef REFERENCE_PATHS_H
#define REFERENCE_PATHS_H

#include "world.h"

enum { MOST_CONDITIONS = 10 };

typedef struct {
    const Term *conditions[MOST_CONDITIONS];
    int count;
    States starts;
    // A property's variables have the values of `bindings`; a query's are universal in each
    // condition.
    bool is_property;
    Reading bindings;
} Demand;

double count_paths(const World *world, const Demand *demand, int length);
bool path_meets(const Demand *demand, const Atoms *steps, int length);

#endif
