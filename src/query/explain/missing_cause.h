// Words for a constant whose values lack a cause, with the likely remedy.
#ifndef CPLUSC_QUERY_EXPLAIN_MISSING_CAUSE_H
#define CPLUSC_QUERY_EXPLAIN_MISSING_CAUSE_H

#include "theory/ground.h"

typedef struct {
    uint32_t constant;
    const GArray
        *atoms;     // ascending: those of its atoms that would end the conflict if they had a cause
    uint32_t alike; // other constants of its family that lack one too
    bool in_transition;
    bool in_narrative;
} MissingCause;

const char *missing_cause_text(Pool *pool, const Theory *theory, MissingCause lack);

#endif
