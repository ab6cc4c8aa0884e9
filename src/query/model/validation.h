// Checks a path from an engine before it is shown. Formulas are evaluated on the path's values, so
// nothing here depends on how an engine encoded them. A mismatch is reported as an internal error.
#ifndef CPLUSC_QUERY_MODEL_VALIDATION_H
#define CPLUSC_QUERY_MODEL_VALIDATION_H

#include "query/model/model.h"

// Under the bindings of the inquiry's grounder.
bool validate_conditions(Inquiry *inquiry, const Trace *trace, const GPtrArray *formulas);
bool validate_initial_state(Inquiry *inquiry, const Trace *trace);

typedef enum { LOOPS_ANY, LOOPS_FAIR, LOOPS_FAIR_OR_DEAD } LoopDemand;

// Checks that a lasso closes its loop or ends in a dead end, and that it is as fair as demanded.
bool validate_loop(Inquiry *inquiry, const Trace *trace, LoopDemand demand);
// Checks that the last state has no successor. It passes if the work runs out first.
bool validate_dead_end(Inquiry *inquiry, const Trace *trace);

#endif
