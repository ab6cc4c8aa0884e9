// All that the input files say, checked and with names resolved.
#ifndef CPLUSC_FRONT_DESCRIPTION_DESCRIPTION_H
#define CPLUSC_FRONT_DESCRIPTION_DESCRIPTION_H

#include "front/statements.h"

typedef struct {
    Signature *signature;
    Macros *macros;
    GPtrArray *laws;
    GPtrArray *initially; // of Condition
    GPtrArray *fairness;  // of Condition; each binding of its variables is a constraint of its own
    GPtrArray *questions;
    GPtrArray *monitors;
    GPtrArray *timers;
    const LogMapping *log; // NULL without `:- log`
    Display display;
} Description;

static inline bool fluent_is_shown(const Description *description, uint32_t constant) {
    return description->display.shown[constant] &&
           !kind_is_action(constant_kind(description->signature, constant));
}

// By family: whether a law other than its declaration can cause it.
const bool *families_caused(Pool *pool, const Description *description);

// A formula about one state, or with `allows_actions` about a state and its event. NULL after an
// error.
Condition *read_condition(Signature *signature, Pool *pool, const Term *term, Nesting nesting,
                          bool allows_actions);

#endif
