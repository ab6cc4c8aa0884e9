// The predicates of .kb files, as rigid Boolean constants. One that the spec does not declare is
// declared by its facts.
#ifndef CPLUSC_FRONT_FORMATS_KNOWLEDGE_H
#define CPLUSC_FRONT_FORMATS_KNOWLEDGE_H

#include "front/statements.h"

void read_knowledge(Signature *signature, const Loader *loader, GPtrArray *laws);

#endif
