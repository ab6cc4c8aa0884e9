// Rigid and statically determined constants. A family that never changes is worked out once, into a
// table, if it is small enough. Any other is looked up through a plan for its definition.
#ifndef CPLUSC_RUN_LIFTED_DEFINITIONS_H
#define CPLUSC_RUN_LIFTED_DEFINITIONS_H

#include "run/lifted/translate.h"

void definitions_compile(Schema *schema);

// A way for a definition to give no single value, which rules a state out.
typedef struct {
    const Form *formula;
    const char *text;
} DefinitionFault;

// Of a family without a table. The caller frees the array.
GArray *definition_faults(Compiler *compiler, const Predicate *predicate);

#endif
