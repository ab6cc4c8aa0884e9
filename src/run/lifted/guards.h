// Range restriction. A read guards a formula if the formula is false wherever the table has no
// entry for that read. The formula's solutions can then be found among the entries.
#ifndef CPLUSC_RUN_LIFTED_GUARDS_H
#define CPLUSC_RUN_LIFTED_GUARDS_H

#include "run/lifted/form.h"

// Whether `read`, which is in the literal `goal`, guards the conjunction of that and `others`.
bool read_guards(const Form *read, const Form *goal, const Form *const *others, uint32_t count);

// The formula is false unless the step has touched one of these tables. Empty if none is known.
TableSet form_triggers(const Form *formula);

#endif
