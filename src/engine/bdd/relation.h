// Images under the transitions of a space.
#ifndef CPLUSC_ENGINE_BDD_RELATION_H
#define CPLUSC_ENGINE_BDD_RELATION_H

#include "engine/bdd/space.h"

// A set of variables that a piece changes.
typedef struct {
    const GArray *variables;
    GArray *current, *next; // their BDD variables
    Renaming *to_next;
} Change;

// Transitions that change the same variables, as a conjunction that is never built whole.
typedef struct {
    const Change *change;
    GArray *parts;
    GArray *forward, *backward; // the cubes to quantify with each part
    uint32_t *sole_part;        // by bit of change->next: the one part that has it, or NO_INDEX
    uint32_t tier;              // moves of one tier are of about the same size
} TransitionGroup;

typedef struct {
    Lit guard;
    GPtrArray *groups;
} Relation;

// The paths from the states `from` to the set `to` that stay in `within` before their end. A search
// for one gives OUTCOME_UNKNOWN once it has done `budget` work.
typedef struct {
    Bdd from, within, to;
    uint64_t budget;
} PathSearch;

// The transitions that satisfy `guard`, a circuit about a state and its event.
const Relation *relation_of(Space *space, Lit guard);

// Sets of states: those reached from `set`, and those of `within` that lead to `set`.
Bdd relation_image(Space *space, const Relation *relation, Bdd set);
Bdd relation_preimage(Space *space, const Relation *relation, Bdd set, Bdd within);

// The same for one move, but without keeping to the states or to `within`. `set` is as
// space_arrivals gives it.
Bdd group_image(Space *space, const TransitionGroup *move, Bdd set);
Bdd group_preimage(Space *space, const TransitionGroup *move, Bdd set, Bdd within);

const Change *disjunct_change(Space *space, const Disjunct *disjunct);

// `guard`, when the piece's `action` occurs.
Lit disjunct_guard(Space *space, Lit guard, uint32_t action);

// A piece's transitions from `from` to `to`: over the state, the unsplit actions and the changed
// variables.
Bdd disjunct_transitions(Space *space, const Disjunct *disjunct, Bdd from, Bdd to);

// The same, with the next values of only the variables that are marked in `kept`.
Bdd disjunct_outline(Space *space, const Disjunct *disjunct, Bdd from, Bdd to, const bool *kept);

#endif
