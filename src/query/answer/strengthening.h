// Explains a proved invariant by the lemmas that make it inductive, in the terms of the spec.
#ifndef CPLUSC_QUERY_ANSWER_STRENGTHENING_H
#define CPLUSC_QUERY_ANSWER_STRENGTHENING_H

#include "query/result.h"
#include "query/symmetry.h"

// `question` is an invariant that holds, and `reduced` is what symmetry_reduce made of it. Sets the
// strengthening of `result`, or a remark.
void explain_invariant(Task *task, const Question *question, const Question *reduced,
                       const Symmetry *symmetry, Result *result);

#endif
