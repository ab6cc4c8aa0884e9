// .dr files: what an agent can and must do, as temporal properties.
#ifndef CPLUSC_FRONT_FORMATS_DEONTIC_H
#define CPLUSC_FRONT_FORMATS_DEONTIC_H

#include "front/statements.h"

// NULL after an error.
Question *read_deontic_rule(Signature *signature, const Statement *statement);

#endif
