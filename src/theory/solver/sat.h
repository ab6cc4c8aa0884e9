// One incremental interface to PicoSAT and CaDiCaL. Literals are written as in a circuit: twice the
// variable, plus one if negated; variable 0 is false.
#ifndef CPLUSC_THEORY_SOLVER_SAT_H
#define CPLUSC_THEORY_SOLVER_SAT_H

#include "base/outcome.h"
#include "base/work.h"
#include "theory/circuit.h"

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
bool sat_holds(Sat *sat, Lit lit);
bool sat_failed(Sat *sat, Lit assumption);

// Of a recorder: the clauses as DIMACS numbers, each ended by 0.
const GArray *sat_recorded(const Sat *sat, uint32_t *variables);
int sat_dimacs(Lit lit);

#endif
