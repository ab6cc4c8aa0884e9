// Builds the signature from the declaring directives.
#ifndef CPLUSC_FRONT_SIGNATURE_DECLARATIONS_H
#define CPLUSC_FRONT_SIGNATURE_DECLARATIONS_H

#include "front/signature/signature.h"

void declare_sorts_and_objects(Signature *signature, const Loader *loader);
void declare_constants(Signature *signature, const Loader *loader);
void declare_variables(Signature *signature, const Loader *loader);

// One `name :: type`. declarations_of lists them for the directives of one kind, where `a, b :: s`
// gives two. `example` goes into the error for a malformed item.
typedef struct {
    const Term *name, *type;
    Role role;
} Declaration;
GArray *declarations_of(const Loader *loader, StatementKind kind, const char *example);

#endif
