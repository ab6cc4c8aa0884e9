// In: all that the loader has read. Out: the description, which everything after the front end
// works from.
#ifndef CPLUSC_FRONT_DESCRIPTION_H
#define CPLUSC_FRONT_DESCRIPTION_H

#include "front/description/description.h"
#include "front/description/guards.h"

// `shown` are the texts of `--show`. With `only_query_files`, the spec's own questions are checked
// but left out. NULL after an error.
Description *description_read(Loader *loader, const GPtrArray *shown, bool only_query_files,
                              bool is_lifted);

#endif
