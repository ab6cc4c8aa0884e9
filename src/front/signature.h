// In: the statements that declare. Out: the signature, which is the sorts, objects, variables and
// constants of a description.
#ifndef CPLUSC_FRONT_SIGNATURE_H
#define CPLUSC_FRONT_SIGNATURE_H

#include "front/signature/declarations.h"
#include "front/signature/ground.h"
#include "front/signature/signature.h"
#include "front/signature/undeclared.h"

#endif
