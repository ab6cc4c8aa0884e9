// The states from which a fair path starts, and such a path. Weak fairness is by the method of
// Emerson and Lei ("Efficient model checking in fragments of the propositional mu-calculus", 1986),
// and strong fairness by that of Kesten, Pnueli and Raviv ("Algorithmic verification of linear
// temporal logic specifications", 1998).
#ifndef CPLUSC_ENGINE_BDD_FAIR_PATHS_H
#define CPLUSC_ENGINE_BDD_FAIR_PATHS_H

#include "engine/bdd/path_builder.h"

// The paths that stay in `within`, take only transitions that satisfy `guard`, and either are
// infinite and fair or stop in `ends`. From some step on they stay in `finally`, which is part of
// `within` and includes the ends in it.
typedef struct {
    Lit guard;
    const GArray *fairness; // of Fairness
    Bdd within, finally, ends;
} FairPaths;

// Every such path ends up in the `core`, and then takes only transitions that satisfy `core_guard`.
// Each bottom strongly connected component of that subgraph is fair, or is an end.
typedef struct {
    FairPaths paths;
    Bdd starts, core;
    Lit core_guard;
} FairStates;

// The sets are held in the caller's scope.
FairStates fair_states(Space *space, FairPaths paths);

// Continues a path that is in `fair->starts` by a fair lasso, and returns the step at which its
// loop starts. If the path stops at an end instead, returns NO_INDEX.
uint32_t fair_lasso(PathBuilder *path, const FairStates *fair);

#endif
