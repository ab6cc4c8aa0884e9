// In: the bytes of a narrative, as they arrive. Out: the commands that drive a run.
#ifndef CPLUSC_RUN_NARRATIVE_H
#define CPLUSC_RUN_NARRATIVE_H

#include "run/narrative/narrative.h"

#endif
