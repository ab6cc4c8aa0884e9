// A disjunctive partition of the transition relation. It takes a set of actions of which at most
// one can occur, the split actions, and substitutes each in turn. The resulting disjunct mentions
// only the few variables that its action can change, and the split actions need no BDD variables.
#ifndef CPLUSC_ENGINE_BDD_PARTITION_H
#define CPLUSC_ENGINE_BDD_PARTITION_H

#include "theory/system.h"

typedef struct {
    GArray *actions;     // the atoms that give this disjunct; NO_INDEX for "no split action"
    GArray *constraints; // circuits, without the split actions
    GArray *updates;     // circuits, one for each changed variable
    GArray *changed;     // variables, ascending; the others keep their values
} Disjunct;

typedef struct {
    GPtrArray *disjuncts; // the one in which no split action occurs comes first
    bool *is_split;       // by variable
} Partition;

// Incomplete if `work` has stopped.
Partition partition_transitions(Pool *pool, const System *system, Solver solver, Work *work);

// A Replacement for an input, given that `action` is the split action that occurs.
Lit disjunct_input(const System *system, const Partition *partition, uint32_t action, Node input,
                   Lit own);

#endif
