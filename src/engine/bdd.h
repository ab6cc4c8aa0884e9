// Symbolic model checking with BDDs. In: a transition system. Out: sets of states, their images and
// fixpoints, shortest paths, fair paths, and exact counts.
#ifndef CPLUSC_ENGINE_BDD_H
#define CPLUSC_ENGINE_BDD_H

#include "engine/bdd/chaining.h"
#include "engine/bdd/fair_paths.h"
#include "engine/bdd/shortest_paths.h"
#include "engine/bdd/space.h"

#endif
