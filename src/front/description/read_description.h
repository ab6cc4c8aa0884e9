// Runs the passes of the front end in order: declarations, laws, questions, monitors, checks.
#ifndef CPLUSC_FRONT_DESCRIPTION_READ_DESCRIPTION_H
#define CPLUSC_FRONT_DESCRIPTION_READ_DESCRIPTION_H

#include "front/description/description.h"

// `shown` are the texts of `--show`. With `only_query_files`, the spec's own questions are checked
// but left out. NULL after an error.
Description *description_read(Loader *loader, const GPtrArray *shown, bool only_query_files,
                              bool is_lifted);

#endif
