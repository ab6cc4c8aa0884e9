// Bounded model checking. In: a transition system, and a condition on paths of one length. Out:
// such a path, or none. It also checks the inductive invariants of the other engines.
#ifndef CPLUSC_ENGINE_SAT_H
#define CPLUSC_ENGINE_SAT_H

#include "theory/system.h"

// The other engines do better on long paths. In a portfolio, bounded search pays one more for so
// many steps.
enum { STEPS_PER_SURCHARGE = 10 };

typedef struct {
    const System *system;
    Encoder *encoder;
    Shifter *shifter;
    Fold *instantiator;   // moves a circuit to the current step, and substitutes `known`
    GHashTable *known;    // from an input node that `start` decides to its constant literal
    GHashTable *excluded; // by the first input of a variable at a step: its false inputs, less one
    Lit start;
    Lit transition;
    uint32_t length;
} Unrolling;

// Starts with the paths of length 0: the states that satisfy `start`. The values that `start` fixes
// are propagated from step to step as constants, and those that cannot be reached yet are never
// encoded.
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

// Whether there is a path that meets `condition`. The model is not kept.
Outcome unrolling_solve_once(Unrolling *unrolling, Lit condition, Work *work);

// The position of a variable's value in the current model.
uint32_t unrolling_position(Unrolling *unrolling, Var variable, uint32_t step);

// The path in the current model, with values only for the variables of the system.
Trace *unrolling_trace(Unrolling *unrolling, Pool *pool);

// Adds a clause that blocks this path whenever `guard` holds.
void unrolling_exclude(Unrolling *unrolling, Lit guard, const Trace *trace);

// The same for all the paths that agree with this one on the shown constants. It completes the
// trace.
void unrolling_exclude_shown(Unrolling *unrolling, Lit guard, Trace *trace);

// A path that meets the same guard with a minimal subset of this one's actions.
Trace *unrolling_simplify(Unrolling *unrolling, Pool *pool, Lit guard, Trace *trace);

// On OUTCOME_FOUND, `positions` has by variable its position in one initial state. That of an
// action is the one with which it does not occur, or NO_INDEX.
Outcome find_idle_start(Pool *pool, Reachability problem, Solver solver, Work *work,
                        uint32_t **positions);

// A shortest path of those on which the constants that are `is_idle` keep their initial values, or
// if they are actions do not occur. NULL if there is none within the limit on length, or the work
// runs out.
Trace *find_path_without(Pool *pool, Reachability problem, const bool *is_idle, Solver solver,
                         Work *work);

// The small conjuncts of `state`.
Lit small_constraints(const System *system);
// `state` without the other conjuncts that these are shown to imply, where `among` holds.
Lit essential_constraints(const System *system, Lit small, Lit among, Solver solver, Work *work);

// OUTCOME_NONE if `invariant` holds in the initial states, excludes the target, and is kept by
// every transition. Else OUTCOME_UNKNOWN: the work ran out, or an internal error was reported.
Outcome certify_invariant(Reachability problem, Lit invariant, Solver solver, Work *work);

#endif
