// Words for a constant whose values lack a cause, with the likely remedy.
#ifndef CPLUSC_QUERY_LACK_H
#define CPLUSC_QUERY_LACK_H

#include "theory/theory.h"

typedef struct {
    uint32_t constant;
    const GArray
        *atoms;     // ascending: those of its atoms that would end the conflict if they had a cause
    uint32_t alike; // other constants of its family that lack one too
    bool in_transition;
    bool in_narrative;
} Lack;

const char *lack_text(Pool *pool, const Theory *theory, Lack lack);

#endif
