// In: a circuit that must hold. Out: a model, or the assumptions that failed. One incremental
// interface covers PicoSAT and CaDiCaL.
#ifndef CPLUSC_THEORY_SOLVER_H
#define CPLUSC_THEORY_SOLVER_H

#include "base/work.h"
#include "theory/circuit.h"

// The literals of a solver are written as in a circuit: twice the variable, plus one if negated.
// Variable 0 is false.

typedef enum {
    SOLVER_AUTO, // PicoSAT, which starts faster, until a call proves hard; then CaDiCaL
    SOLVER_PICOSAT,
    SOLVER_CADICAL,
    SOLVER_RECORDER, // only keeps the clauses
} Solver;

typedef struct Sat Sat;

Sat *sat_new(Pool *pool, Solver solver);
// A hint to try a variable as true first, and not as false.
void sat_guess_true(Sat *sat);

Lit sat_variable(Sat *sat);
void sat_clause(Sat *sat, const Lit *lits, uint32_t count);

#define SAT_CLAUSE(sat, ...)                                                                       \
    sat_clause(sat, (const Lit[]){__VA_ARGS__}, sizeof((const Lit[]){__VA_ARGS__}) / sizeof(Lit))

// Assumptions last for one call. The model and the failed assumptions last until the next clause or
// call.
void sat_assume(Sat *sat, Lit lit);
Outcome sat_solve(Sat *sat, Work *work);
// The same, but it gives up after `budget` work, and `work` can go on.
Outcome sat_solve_within(Sat *sat, uint64_t budget, Work *work);
bool sat_holds(Sat *sat, Lit lit);
bool sat_failed(Sat *sat, Lit assumption);

// Of a recorder: the clauses as DIMACS numbers, each ended by 0.
const GArray *sat_recorded(const Sat *sat, uint32_t *variables);
int sat_dimacs(Lit lit);

// Circuits as clauses. Only the gates that something asks for are encoded.
typedef struct {
    Sat *sat;
    Circuit *circuit;
    Fold *gates; // from nodes to the solver's literals
    Fold *uses;  // see count_uses
    GArray *clause, *operands;
    GArray *facts;   // by variable of the solver: what is known of it, to shorten clauses
    uint32_t groups; // how many sets have exactly one true literal
    uint32_t clause_room, operand_room; // for REFILL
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

// The solver's variable `premise` implies its literal `consequence`.
void encoder_require_implication(Encoder *encoder, Lit premise, Lit consequence);

// The truth of `lit` in the current model. A node that was never encoded counts as false.
bool encoder_holds(Encoder *encoder, Lit lit);

#endif
