// .mu files: equations of the alternation-free mu-calculus.
#ifndef CPLUSC_FRONT_FORMATS_MU_H
#define CPLUSC_FRONT_FORMATS_MU_H

#include "front/statements.h"

// Adds a property for each name in the file's `verify`.
void read_mu_file(Signature *signature, const Statement *statement, GPtrArray *questions);

#endif
