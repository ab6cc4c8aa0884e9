// Shortest paths in a space: finding them, walking them and counting them.
#ifndef CPLUSC_ENGINE_BDD_SHORTEST_PATHS_H
#define CPLUSC_ENGINE_BDD_SHORTEST_PATHS_H

#include "engine/bdd/chaining.h"

// Breadth-first search, up to `longest` steps. On OUTCOME_FOUND, `layers` has the states at each
// step of the shortest paths. They are held in the caller's scope.
Outcome shortest_paths_find(Space *space, const Relation *relation, PathSearch sought,
                            uint32_t longest, GArray *layers);

// The same without a bound. If that takes too long in a space with don't-cares, it finds some path
// by chaining, and gives the shortest paths that use only the groups of that one.
Outcome shortest_paths_find_any(Space *space, const Relation *relation, Bdd from, Bdd within,
                                Bdd to, GArray *layers);

// A concrete path under construction: for each step, the position of each variable. The last step
// has no event yet.
typedef struct {
    Space *space;
    GArray *positions;
} Walk;

Walk walk_start(Space *space, Pool *pool, Bdd states);
static inline uint32_t walk_length(const Walk *walk) {
    return walk->positions->len / (walk->space->system->variables->len + 1) - 1;
}
Bdd walk_state(const Walk *walk, uint32_t step);

// Takes a transition that satisfies `guard` into `to`, with as few actions as will do.
bool walk_step(Walk *walk, Lit guard, Bdd to);

// Extends the walk by one of a disjunct's `transitions` from its last state, with a minimal set of
// actions. Returns the BDD of that transition.
Bdd walk_take(Walk *walk, const Disjunct *disjunct, uint32_t action, Bdd transitions);

// Adds a walk that starts where this one ends.
void walk_append(Walk *walk, const Walk *rest);

// Whether one of its transitions satisfies `condition`, a circuit over steps 0 and 1.
bool walk_meets(const Walk *walk, Lit condition);

// The trace has values only for the variables of the system.
Trace *walk_trace(const Walk *walk, Pool *pool);

// Adds up to `wanted` different paths through the layers.
void shortest_paths_list(Space *space, const GArray *layers, uint64_t wanted, Pool *pool,
                         GPtrArray *traces);

void shortest_paths_count(Space *space, const GArray *layers, mpz_t count);

// Counts the triples of a state of `from`, an event and a successor.
void transitions_count(Space *space, Bdd from, mpz_t count);

const char *count_in_decimal(Pool *pool, const mpz_t count);

#endif
