// Finds the values of the open part of a transition with a SAT solver. Once the state and the event
// are known, only the gates that the open part feeds are left to solve.
#ifndef CPLUSC_RUN_GROUND_OPEN_PART_H
#define CPLUSC_RUN_GROUND_OPEN_PART_H

#include "theory/next_state.h"

typedef struct Residual Residual;

Residual *residual_new(Pool *pool, const System *system, const NextState *next_state,
                       Simulator *simulator, Solver solver);

// Returns whether to go on.
typedef bool ModelVisitor(void *context);

// Loads each solution into the simulator, which holds the state and the `named` atoms.
void residual_solve(Residual *residual, const GArray *named, Work *work, ModelVisitor *visit,
                    void *context);

#endif
