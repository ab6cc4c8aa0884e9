// In: all that the loader has read. Out: the description, which everything after the front end
// works from.
#ifndef CPLUSC_FRONT_DESCRIPTION_H
#define CPLUSC_FRONT_DESCRIPTION_H

#include "front/description/description.h"
#include "front/description/guards.h"
#include "front/description/read_description.h"

#endif
