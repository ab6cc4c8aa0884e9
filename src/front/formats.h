// In: the statements of .kb, .mu and .dr files. Out: ordinary laws and temporal properties.
#ifndef CPLUSC_FRONT_FORMATS_H
#define CPLUSC_FRONT_FORMATS_H

#include "front/statements.h"

// The predicates of .kb files, as rigid Boolean constants. One that the spec does not declare is
// declared by its facts.

void read_knowledge(Signature *signature, const Loader *loader, GPtrArray *laws);

// .mu files: equations of the alternation-free mu-calculus.

// Adds a property for each name in the file's `verify`.
void read_mu_file(Signature *signature, const Statement *statement, GPtrArray *questions);

// .dr files: what an agent can and must do, as temporal properties.

// NULL after an error.
Question *read_deontic_rule(Signature *signature, const Statement *statement);

#endif
