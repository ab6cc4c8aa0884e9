// In: the statements of .kb, .mu and .dr files. Out: ordinary laws and temporal properties.
#ifndef CPLUSC_FRONT_FORMATS_H
#define CPLUSC_FRONT_FORMATS_H

#include "front/formats/deontic.h"
#include "front/formats/knowledge.h"
#include "front/formats/mu.h"

#endif
