// Sets up the one initial state, from `initially` and the static laws.
#ifndef CPLUSC_RUN_LIFTED_INITIAL_H
#define CPLUSC_RUN_LIFTED_INITIAL_H

#include "run/lifted/program.h"

typedef struct {
    Outcome outcome;
    Obstacle obstacle;   // if it is unknown
    bool is_spec_fault;  // no further condition would help
    StepTask *violated;  // if there is no state; its registers have their values
    GPtrArray *literals; // of LiteralLaw: the parts of all the conditions that give values
} Start;

// `assumptions` are further Conditions. The database must be settled. If a state is found, it is
// left in the later version.
Start initial_state_find(Program *program, const GPtrArray *assumptions);

#endif
