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

// The sort that a term names: a declared or built-in sort, a range, `S+none`, or a kind of
// constant. NULL after an error.
const Sort *resolve_sort(Signature *signature, const Term *term);

// Whether `term` is a kind such as `action` or `sdFluent(room)`.
bool names_kind(const Signature *signature, const Term *term, Kind *kind);

// Whether `term` is `S*`, or `S+x` for a name or a number x.
bool adds_object(const Term *term);

#endif
