// Circuits as clauses. Only the gates that something asks for are encoded.
#ifndef CPLUSC_THEORY_SOLVER_ENCODER_H
#define CPLUSC_THEORY_SOLVER_ENCODER_H

#include "theory/solver/sat.h"

typedef struct {
    Sat *sat;
    Circuit *circuit;
    Fold *gates; // from nodes to the solver's literals
    Fold *uses;  // see count_uses
    GArray *clause, *operands;
} Encoder;

Encoder *encoder_new(Pool *pool, Circuit *circuit, Solver solver);

// The solver's literal that equals `lit`.
static inline Lit encode(Encoder *encoder, Lit lit) {
    return fold_lit(encoder->gates, lit);
}

// Solves under the assumption that `lit` holds.
static inline Outcome encoder_solve(Encoder *encoder, Lit lit, Work *work) {
    sat_assume(encoder->sat, encode(encoder, lit));
    return sat_solve(encoder->sat, work);
}

// `lit` must hold, if the solver's literal `guard` does.
void encoder_require(Encoder *encoder, Lit guard, Lit lit);

// A clause over the solver's literals.
void encoder_add_clause(Encoder *encoder, const GArray *lits);

// Exactly one of these literals of the circuit holds.
void encoder_require_one(Encoder *encoder, const GArray *lits);

// The truth of `lit` in the current model. A node that was never encoded counts as false.
bool encoder_holds(Encoder *encoder, Lit lit);

#endif
