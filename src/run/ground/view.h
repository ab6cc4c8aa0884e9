// The values that each shown fluent may have, kept up to date as the states change.
#ifndef CPLUSC_RUN_GROUND_VIEW_H
#define CPLUSC_RUN_GROUND_VIEW_H

#include "run/ground/states.h"

typedef struct {
    const Signature *signature;
    const Lit *meaning; // by atom
    Simulator *simulator;
    GArray *shown;   // constants, ascending
    bool *possible;  // by atom
    GArray *changed; // the constants whose possible values the last update changed, ascending
    GArray *unsure;  // the constants with several
    GArray *candidates;
    bool *is_candidate;      // by constant
    bool *varies;            // by atom: it differs between the states
    GArray *listed, *values; // what view_list last gave
    Value *former;           // by constant
} View;

View *view_new(Pool *pool, const States *states);
void view_update(View *view, const States *states);
// These constants with their possible values, as FluentValues. Good until the next call.
const GArray *view_list(View *view, const GArray *constants);

#endif
