// From the term that stands for a sort to the sort.
#ifndef CPLUSC_FRONT_SIGNATURE_RESOLVE_SORT_H
#define CPLUSC_FRONT_SIGNATURE_RESOLVE_SORT_H

#include "front/signature/signature.h"

// The sort that a term names: a declared or built-in sort, a range, `S+none`, or a kind of
// constant. NULL after an error.
const Sort *resolve_sort(Signature *signature, const Term *term);

// Whether `term` is a kind such as `action` or `sdFluent(room)`.
bool names_kind(const Signature *signature, const Term *term, Kind *kind);

// Whether `term` is `S+none` or `S*`.
bool adds_none(const Term *term);

#endif
