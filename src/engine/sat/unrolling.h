// Bounded search: one step of the system, stamped again and again into an incremental solver.
#ifndef CPLUSC_ENGINE_SAT_UNROLLING_H
#define CPLUSC_ENGINE_SAT_UNROLLING_H

#include "theory/solver.h"
#include "theory/system.h"

typedef struct {
    const System *system;
    Encoder *encoder;
    Shifter *shifter;
    Fold *stamper;
    GHashTable *known; // from the nodes of inputs to their constant literals, plus one
    Lit start;
    Lit transition;
    uint32_t length;
} Unrolling;

// Starts with the paths of length 0: the states that satisfy `start`. What `start` settles is
// carried forward, and the values that it leaves out of reach are never encoded.
Unrolling *unrolling_from(Pool *pool, const System *system, Solver solver, Lit start);
static inline Unrolling *unrolling_new(Pool *pool, const System *system, Solver solver) {
    return unrolling_from(pool, system, solver, LIT_TRUE);
}
// Adds a step, which must be a transition if the solver's literal `guard` holds.
void unrolling_extend_if(Unrolling *unrolling, Lit guard);
static inline void unrolling_extend(Unrolling *unrolling) {
    unrolling_extend_if(unrolling, LIT_TRUE);
}

// A literal of the solver that, when assumed, makes `condition` hold.
Lit unrolling_guard(Unrolling *unrolling, Lit condition);

// The position of a variable's value in the current model.
uint32_t unrolling_position(Unrolling *unrolling, Var variable, uint32_t step);

// The path in the current model, with its variables only.
Trace *unrolling_trace(Unrolling *unrolling, Pool *pool);

// Under `guard`, rules that path out.
void unrolling_exclude(Unrolling *unrolling, Lit guard, const Trace *trace);

// A path that meets the same guard with a minimal subset of this one's actions.
Trace *unrolling_simplify(Unrolling *unrolling, Pool *pool, Lit guard, Trace *trace);

#endif
