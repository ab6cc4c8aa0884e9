// Reads `:- norm`, and states the standard properties of norms.
#ifndef CPLUSC_FRONT_STATEMENTS_NORMS_H
#define CPLUSC_FRONT_STATEMENTS_NORMS_H

#include "front/resolve.h"

// Sets the `norms` of the signature.
void read_norms(Signature *signature, const Loader *loader);

// Appends the questions of `check --norms`.
void add_norm_properties(const Signature *signature, GPtrArray *questions);

#endif
