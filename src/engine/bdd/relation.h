// The transition relation as BDDs, and images under it. The relation is a disjunction of transition
// groups, and each group a conjunction of parts with early quantification (Burch, Clarke and Long,
// "Symbolic model checking with partitioned transition relations", 1991).
#ifndef CPLUSC_ENGINE_BDD_RELATION_H
#define CPLUSC_ENGINE_BDD_RELATION_H

#include "engine/bdd/space.h"

// The variables that a disjunct can change.
typedef struct {
    const GArray *variables;
    GArray *current, *next; // their BDD variables
    Renaming *to_next;
} Change;

// Transitions that change the same variables. The conjunction of `parts` is never built.
typedef struct {
    const Change *change;
    GArray *parts;
    GArray *forward, *backward; // by part: the cube to quantify in an image, and in a preimage
    uint32_t *sole_part;        // by bit of change->next: the one part that has it, or NO_INDEX
    uint32_t tier;              // groups of one tier have about the same size
} TransitionGroup;

typedef struct {
    Lit guard;
    GPtrArray *groups; // by ascending tier
} Relation;

// The paths from the states `from` to the set `to` that stay in `within` before their end. A search
// for one gives OUTCOME_UNKNOWN once it has done `budget` work.
typedef struct {
    Bdd from, within, to;
    uint64_t budget;
} PathSearch;

// The transitions that satisfy `guard`, a circuit about a state and its event.
const Relation *relation_of(Space *space, Lit guard);

// The successors of `set`, and its predecessors in `within`.
Bdd relation_image(Space *space, const Relation *relation, Bdd set);
Bdd relation_preimage(Space *space, const Relation *relation, Bdd set, Bdd within);

// The same for one group. The results are not restricted to the states. The `set` of a preimage
// must come from space_successor_set.
Bdd group_image(Space *space, const TransitionGroup *group, Bdd set);
Bdd group_preimage(Space *space, const TransitionGroup *group, Bdd set);

// For a space with don't-cares: a smaller group with the same preimage among the states, for any
// set whose support is marked in `read`. The result is valid until the next call.
TransitionGroup group_minimise(Space *space, const TransitionGroup *group, const bool *read);

const Change *disjunct_change(Space *space, const Disjunct *disjunct);

// `guard` with the split actions substituted, given that `action` is the one that occurs.
Lit disjunct_guard(Space *space, Lit guard, uint32_t action);

// A disjunct's transitions from `from` to `to`, over the current state, the actions that are not
// split, and the next values of the changed variables.
Bdd disjunct_transitions(Space *space, const Disjunct *disjunct, Bdd from, Bdd to);

// The same, with the next values quantified away except for the variables marked in `kept`.
Bdd disjunct_projection(Space *space, const Disjunct *disjunct, Bdd from, Bdd to, const bool *kept);

#endif
