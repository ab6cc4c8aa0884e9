// Describes a conflict that comes from universal causation: whatever is true must have a cause, and
// no law gives this constant's value one. The text suggests the likely remedy.
#ifndef CPLUSC_QUERY_EXPLAIN_MISSING_CAUSE_H
#define CPLUSC_QUERY_EXPLAIN_MISSING_CAUSE_H

#include "theory/ground.h"

typedef struct {
    uint32_t constant;
    const GArray *atoms; // ascending; each would end the conflict if it had a cause
    uint32_t alike;      // how many more constants of its family have no cause
    bool in_transition;
    bool in_narrative;
} MissingCause;

const char *missing_cause_text(Pool *pool, const Theory *theory, MissingCause missing);

#endif
