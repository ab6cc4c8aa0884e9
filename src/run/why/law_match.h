// Finds the instance of a law that a reader would look at, to explain an atom in the state that the
// stepper has picked.
#ifndef CPLUSC_RUN_WHY_LAW_MATCH_H
#define CPLUSC_RUN_WHY_LAW_MATCH_H

#include "run/stepper.h"

typedef struct {
    Pool *pool;
    Stepper *stepper;
    const Law *law;
    Fact atom;
    GPtrArray *variables;
    GPtrArray *conjuncts; // what the instance must satisfy
    Bindings bindings;    // the instance
} Match;

// Whether some instance of the law has the atom as its head.
bool match_law(Pool *pool, Stepper *stepper, const Law *law, Fact atom, Match *match);
// Takes the body's conditions in order, and keeps each that can hold with the earlier ones. Returns
// the others, up to `most`.
GPtrArray *match_body(Match *match, uint32_t most);

#endif
