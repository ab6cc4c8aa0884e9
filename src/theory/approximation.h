// Smaller systems that stand for a large one. Some of its fluents are visible, and keep their laws.
// The over-approximation lets the others take any value, which is localisation (Kurshan,
// "Computer-aided verification of coordinating processes", 1994). The under-approximation holds
// them still. Both have only the variables that their circuits read.
#ifndef CPLUSC_THEORY_APPROXIMATION_H
#define CPLUSC_THEORY_APPROXIMATION_H

#include "theory/system.h"

typedef struct {
    Reachability problem;
    GArray *originals; // by variable: its index in the whole system
} Approximation;

// It has every path of `whole`. `visible` is by variable. Actions that no visible fluent reads are
// left out.
Approximation over_approximate(Pool *pool, Reachability whole, const bool *visible);

typedef struct {
    uint32_t variable; // of the whole system
    Lit condition;
} Update;

// Each of its paths is one of `whole`. `held` gives each variable a position to keep, or NO_INDEX.
// The update of a held fluent is then a constraint; or, if `updates` is not NULL, it is left out
// and appended there.
Approximation under_approximate(Pool *pool, Reachability whole, const uint32_t *held,
                                GArray *updates);

// Makes a path of the under-approximation one of the whole `system`.
void fill_in_held(const System *system, const uint32_t *held, Trace *path);

#endif
