// Builds one path in stretches. Its first state is chosen as late as possible, so that the first
// stretch is the shortest from any of the states at which the path may start.
#ifndef CPLUSC_ENGINE_BDD_PATH_BUILDER_H
#define CPLUSC_ENGINE_BDD_PATH_BUILDER_H

#include "engine/bdd/shortest_paths.h"

typedef struct {
    Space *space;
    Pool *pool;
    Bdd here; // the last state; before the start, all the states that could start the path
    Walk walk;
    bool started;
} PathBuilder;

static inline PathBuilder path_builder(Space *space, Pool *pool, Bdd starts) {
    return (PathBuilder){.space = space, .pool = pool, .here = starts};
}

// Chooses the first state, unless that has been done.
void path_start(PathBuilder *path);

// Adds a transition that satisfies `guard` into `to`, if there is one.
bool path_step(PathBuilder *path, Lit guard, Bdd to);

// Adds a shortest way through `within` into `to`, if there is one.
bool path_extend(PathBuilder *path, Lit guard, Bdd within, Bdd to);

// Adds a path that starts where this one ends.
void path_append(PathBuilder *path, const PathBuilder *rest);

static inline bool path_is_in(const PathBuilder *path, Bdd set) {
    return dd_meets(path->space->diagrams, path->here, set);
}

#endif
