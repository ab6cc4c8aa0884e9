// Cuts the transition relation into a union of pieces, one for each action of a set that exclude
// each other. A piece speaks only of the few variables that its action can change.
#ifndef CPLUSC_ENGINE_BDD_PARTITION_H
#define CPLUSC_ENGINE_BDD_PARTITION_H

#include "theory/solver.h"
#include "theory/system.h"

typedef struct {
    GArray *actions;     // the atoms that have this piece; NO_INDEX for "none of the set"
    GArray *constraints; // these two are circuits, with the set's actions gone
    GArray *updates;     // one for each changed variable
    GArray *changed;     // variables, ascending; the others keep their values
} Disjunct;

typedef struct {
    GPtrArray *disjuncts; // the one without an action of the set comes first
    bool *is_split;       // by variable: it is in the set
} Partition;

// Incomplete if `work` has stopped.
Partition partition_transitions(Pool *pool, const System *system, Solver solver, Work *work);

// What becomes of an input in a piece, when `action` occurs.
Lit disjunct_input(const System *system, const Partition *partition, uint32_t action, Node input,
                   Lit own);

#endif
