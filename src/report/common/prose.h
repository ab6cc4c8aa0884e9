// States, events, changes and explanations as text, for both `check` and `run`.
#ifndef CPLUSC_REPORT_COMMON_PROSE_H
#define CPLUSC_REPORT_COMMON_PROSE_H

#include "report/common/format.h"
#include "run/why.h"

// Lines for an array of FluentValues. As changes, Booleans are marked `+`, `-` or `?`; as a state,
// only what the display lists is named.
void prose_fluents(GString *out, const Description *description, const GArray *fluents,
                   bool as_changes, int indent);

// The actions among `positions`, separated by `separator`.
void prose_event(GString *out, const Description *description, const uint32_t *positions,
                 const char *separator);

void prose_trace(GString *out, const Description *description, const Trace *trace, int indent);
void prose_conflict(GString *out, const Conflict *conflict, int indent);
void prose_reasons(GString *out, const GArray *reasons, int indent);

// `sub1`, or `{sub1,sub2}` if several values are possible.
void prose_values(GString *out, const Signature *signature, const FluentValues *fluent);

#endif
