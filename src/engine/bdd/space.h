// A system in BDDs: its variables in binary, its states, and circuits as sets.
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
    Bits *bits; // by variable
    GArray *order;
    uint32_t state_width, event_width;
    Fold *gates;
    Bdd states;
    Solver solver;
    Bdd codes;           // the same, of the state variables
    bool has_dont_cares; // see loose.h, also for the next five
    GHashTable *tidied;  // from a move's part and the bits to drop, to a simpler part
    GArray *lean_parts;
    Bdd demands;           // on a successor, that the transitions do not see to
    Bdd choices;           // the cube of the variables that are chosen anew in each state
    Bdd projected_demands; // the demands, with those quantified
    Bdd events;            // the codes of the unsplit actions that stand for values
    bool is_too_deep;      // it was stopped by the limit on rounds
    Renaming *to_current;
    GHashTable *changes;   // these three are relation.c's
    GHashTable *parts;     // by piece
    GHashTable *relations; // by guard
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

// What the count of work will be once `budget` more has been done.
static inline uint64_t space_work_after(const Space *space, uint64_t budget) {
    uint64_t spent = space->diagrams->work->spent;
    return spent + MIN(budget, UINT64_MAX - spent);
}

// A circuit over steps 0 and 1, without split actions.
Bdd space_set(Space *space, Lit lit);

// The same, within `within`, which may be much cheaper.
Bdd space_set_within(Space *space, Lit lit, Bdd within);

// A set of states as a circuit about step 0: a multiplexer for each node.
Lit space_circuit(Space *space, Bdd set);
// The codes of a variable that stand for values.
Bdd space_valid_codes(Space *space, uint32_t variable, uint32_t step);

Bdd space_value(Space *space, uint32_t variable, uint32_t position, uint32_t step);
uint32_t space_decode(const Space *space, uint32_t variable, const bool *values, uint32_t step);

// Adds the BDD variables of a variable at a step.
void space_add_bits(const Space *space, uint32_t variable, uint32_t step, GArray *bits);

// The caller frees the marks.
bool *space_mark_bits(const Space *space, const GArray *bits);

// The same, with the BDD variables of events as well. `bits` may be NULL.
bool *space_mark_events(const Space *space, const GArray *bits);

// The conjunction of the BDD variables that are marked.
Bdd space_cube(Space *space, const bool *marked);

// The state with these positions, by variable.
Bdd space_state(Space *space, const uint32_t *positions);

// Sets `positions` to those of one state of a set.
void space_pick(Space *space, Bdd set, uint32_t *positions);

#endif
