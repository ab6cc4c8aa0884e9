// The short form of a state or a change, for a spec with norms: the simple fluents, and a count of
// the normative positions (powers, permissions and obligations).
#ifndef CPLUSC_REPORT_RUN_POSITIONS_H
#define CPLUSC_REPORT_RUN_POSITIONS_H

#include "report/common.h"

typedef struct Positions Positions;

// NULL if the spec has no norm, or says itself what to show.
Positions *positions_new(Pool *pool, const Description *description);

// In place of prose_fluents.
void positions_prose(Positions *positions, GString *out, const GArray *fluents, bool as_changes,
                     int indent);

#endif
