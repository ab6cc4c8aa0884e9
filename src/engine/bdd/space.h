// A state space: the variables of a system encoded in binary, and its circuits as BDDs.
#ifndef CPLUSC_ENGINE_BDD_SPACE_H
#define CPLUSC_ENGINE_BDD_SPACE_H

#include "engine/bdd/diagrams.h"
#include "engine/bdd/partition.h"

// The BDD variables of a system's variable. A state variable's bits alternate with those of its
// next value.
typedef struct {
    uint32_t first, width, stride;
} Bits;

typedef struct {
    Pool *pool;
    const System *system;
    Diagrams *diagrams;
    Partition partition;
    Solver solver;
    Bits *bits;                        // by variable
    GArray *order;                     // the variables that have bits, from the top of the BDD down
    uint32_t state_width, event_width; // in bits
    Fold *gates;                       // from the nodes of the circuit to their BDDs
    Renaming *to_current;
    Bdd codes;  // the bits of each state variable encode a value in its domain
    Bdd events; // the same, for the actions that are not split
    Bdd states;
    bool is_too_deep; // it was stopped by the limit on rounds

    // See dont_cares.h.
    bool has_dont_cares;
    Bdd successor_constraint; // a transition from a state ends in a state if this holds at its end
    Bdd free_bits;            // the cube of the sdFluents whose new values no transition reads
    Bdd projected_constraint; // `successor_constraint`, with those quantified

    // The caches of relation.c.
    GHashTable *changes;         // by set of variables
    GHashTable *parts;           // by disjunct
    GHashTable *relations;       // by guard
    GHashTable *minimised_parts; // by part and quantified bits
    GArray *group_parts;         // of the latest result of group_minimise
} Space;

Space *space_new(Pool *pool, const System *system, Solver solver, Work *work);

static inline bool space_stopped(const Space *space) {
    return space->diagrams->stopped;
}

static inline int64_t space_most_rounds(const Space *space) {
    return space->system->theory->limits->of[LIMIT_ROUNDS];
}

// Counts a round of a fixpoint, and stops the space after too many. Returns whether it goes on.
bool space_count_round(Space *space, int64_t *rounds);

// The same for a loop over items in rotation, in which a round begins at item 0.
static inline bool space_can_rotate(Space *space, uint32_t item, int64_t *rounds) {
    return item > 0 ? !space_stopped(space) : space_count_round(space, rounds);
}

// Stops the space as if it had used up its work.
static inline void space_exhaust(Space *space) {
    space->diagrams->stopped = space->diagrams->work->stopped = true;
}

// Why a space has stopped.
const char *space_obstacle(Pool *pool, const Space *space);

// The work to spend on finding the reachable states, before a search turns backward.
static inline uint64_t space_forward_work(const Space *space) {
    return (uint64_t)space->system->theory->limits->of[LIMIT_FORWARD];
}

// The value of `work->spent` after `budget` more, without overflow.
static inline uint64_t space_work_after(const Space *space, uint64_t budget) {
    uint64_t spent = space->diagrams->work->spent;
    return spent + MIN(budget, UINT64_MAX - spent);
}

// The BDD of a circuit over steps 0 and 1, which must not read a split action.
Bdd space_set(Space *space, Lit lit);

// The same, intersected with `within`. That can be much cheaper than intersecting afterward.
Bdd space_set_within(Space *space, Lit lit, Bdd within);

// A set of states as a circuit about step 0: a multiplexer for each node.
Lit space_circuit(Space *space, Bdd set);
// The codes of a variable that stand for a value in its domain.
Bdd space_valid_codes(Space *space, uint32_t variable, uint32_t step);

Bdd space_value(Space *space, uint32_t variable, uint32_t position, uint32_t step);
uint32_t space_decode(const Space *space, uint32_t variable, const bool *values, uint32_t step);

// Adds the BDD variables of a variable at a step.
void space_add_bits(const Space *space, uint32_t variable, uint32_t step, GArray *bits);

// By BDD variable: whether it is in `bits`. The caller frees the marks.
bool *space_mark_bits(const Space *space, const GArray *bits);

// The same, and the BDD variables of actions are marked too. `bits` may be NULL.
bool *space_mark_events(const Space *space, const GArray *bits);

// The conjunction of the BDD variables that are marked, or that are listed.
Bdd space_cube(Space *space, const bool *marked);
Bdd space_cube_of(Space *space, const GArray *bits);

// The state with these positions, by variable.
Bdd space_state(Space *space, const uint32_t *positions);

// Sets `positions` to those of one state of a set.
void space_pick(Space *space, Bdd set, uint32_t *positions);

// The cubes of up to `most` families in the support of `set`, the one with the most nodes first.
// They are held in the caller's scope, and the caller frees the array.
GArray *heaviest_families(Space *space, Bdd set, uint32_t most);

// Switches the mode on, for the rest of the life of the space.
void space_use_dont_cares(Space *space);

// A subset of `within` that has the same states as `set`, which is one too, and is no larger a
// diagram if that can be had. Without don't-cares it is the set itself.
Bdd space_minimise(Space *space, Bdd set, Bdd within);

// Prepares a set for group_preimage: adds the constraint on successors, and quantifies the free
// bits. Without don't-cares it is the set itself.
Bdd space_successor_set(Space *space, Bdd set);

// The constraint on successors, for a caller that reads only the marked variables of them.
Bdd space_successor_constraint_on(Space *space, const bool *is_read);

#endif
