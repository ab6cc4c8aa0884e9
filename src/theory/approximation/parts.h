// What the approximations have in common.
#ifndef CPLUSC_THEORY_APPROXIMATION_PARTS_H
#define CPLUSC_THEORY_APPROXIMATION_PARTS_H

#include "theory/approximation.h"

static inline void add_to_cone(Fold *cone, Lit lit) {
    fold_node(cone, lit_node(lit));
}

// Gives `system` only the variables that `cone` has visited.
Approximation keep_cone(Pool *pool, System *system, const Fold *cone, Reachability problem);

// The completion of an sdFluent, a rigid constant or an action that is a variable; else true.
Lit definition_of(const System *system, Var variable);

// The constraints that no law gave: those of auxiliary variables, or of the question.
Lit own_constraints(const System *system);

// A rewriter that gives each variable the position that `held` has for it, unless that is NO_INDEX.
Fold *holder_new(Pool *pool, const System *system, const uint32_t *held);

// Three-valued evaluation, as a pair of circuits: what a literal implies, and what implies it,
// without the inputs that are left out.
typedef struct {
    Lit upper, lower;
} Bounds;

// `is_kept` is by variable. With `keeps_fluents`, only actions are left out.
Fold *projection_new(Pool *pool, const System *system, const bool *is_kept, bool keeps_fluents);
Bounds bounds_of(Fold *projection, Lit lit);

#endif
