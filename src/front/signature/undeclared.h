// Errors for undeclared names, with a similar name or a declaration to add as the hint.
#ifndef CPLUSC_FRONT_SIGNATURE_UNDECLARED_H
#define CPLUSC_FRONT_SIGNATURE_UNDECLARED_H

#include "front/signature/signature.h"

// What the context of a name expects. WANTED_OBJECT is for places that allow no variable, such as
// an event of a narrative.
typedef enum { WANTED_FORMULA, WANTED_ACTION, WANTED_TERM, WANTED_OBJECT, WANTED_VARIABLE } Wanted;

// `sort`, which may be NULL, is what the place expects.
void report_undeclared(const Signature *signature, const Term *term, Wanted wanted,
                       const Sort *sort);
void report_undeclared_sort(const Signature *signature, const Term *term);

#endif
