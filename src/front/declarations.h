// Builds the signature from the declaring directives.
#ifndef CPLUSC_FRONT_DECLARATIONS_H
#define CPLUSC_FRONT_DECLARATIONS_H

#include "front/loader.h"
#include "front/signature.h"

void declare_sorts_and_objects(Signature *signature, const Loader *loader);
void declare_constants(Signature *signature, const Loader *loader);
void declare_variables(Signature *signature, const Loader *loader);

// The sort that a term names: a declared or built-in sort, a range, `S+none`, or a kind of
// constant. NULL after an error.
const Sort *resolve_sort(Signature *signature, const Term *term);

// Whether `term` is a kind such as `action` or `sdFluent(room)`.
bool names_kind(const Signature *signature, const Term *term, Kind *kind);

// One `name :: type` for each name in the directives of a kind, with lists of names spread out.
typedef struct {
    const Term *name, *type;
    Role role;
} Declaration;
GArray *declarations_of(const Loader *loader, StatementKind kind, const char *example);

#endif
