// Errors for names that mean nothing, each with the likeliest mend.
#ifndef CPLUSC_FRONT_SIGNATURE_UNDECLARED_H
#define CPLUSC_FRONT_SIGNATURE_UNDECLARED_H

#include "front/signature/signature.h"

// An object is wanted where no variable can stand, as in the event of a narrative.
typedef enum { WANTED_FORMULA, WANTED_ACTION, WANTED_TERM, WANTED_OBJECT, WANTED_VARIABLE } Wanted;

// `sort`, which may be NULL, is what the place expects.
void report_undeclared(const Signature *signature, const Term *term, Wanted wanted,
                       const Sort *sort);
void report_undeclared_sort(const Signature *signature, const Term *term);

#endif
