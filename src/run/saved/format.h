// What saving and resuming agree on.
#ifndef CPLUSC_RUN_SAVED_FORMAT_H
#define CPLUSC_RUN_SAVED_FORMAT_H

#include "run/saved.h"

#define SAVED_FORMAT "cplusc saved run"
enum { SAVED_VERSION = 2 };

#endif
