// A run's states, time and open monitors as versioned JSON. docs/narratives.md describes the
// format.
#ifndef CPLUSC_RUN_SAVED_H
#define CPLUSC_RUN_SAVED_H

#include "run/replay.h"

// The caller frees the text.
char *run_save(const Run *run);

// Returns false, having said why, if the text does not fit the spec.
bool run_resume(Run *run, const char *name, const char *text, size_t length);

#endif
