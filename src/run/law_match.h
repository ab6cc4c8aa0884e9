// Finds the instance of a law that a reader would look at, to explain an atom in one state. The
// grounder's oracle is that state, and the instance is left in its bindings.
#ifndef CPLUSC_RUN_LAW_MATCH_H
#define CPLUSC_RUN_LAW_MATCH_H

#include "theory/ground.h"

typedef struct {
    Pool *pool;
    Grounder *grounder;
    const Law *law;
    uint32_t atom;
    GPtrArray *variables;
    GPtrArray *conjuncts; // what the instance must satisfy
} Match;

bool holds_in_state(Grounder *grounder, const Expr *formula);

// Whether some instance of the law has the atom as its head.
bool match_law(Pool *pool, Grounder *grounder, const Law *law, uint32_t atom, Match *match);

// Takes the body's conditions in order, and keeps each that can hold with the earlier ones. Returns
// the others, up to `most`.
GPtrArray *match_body(Match *match, uint32_t most);

#endif
