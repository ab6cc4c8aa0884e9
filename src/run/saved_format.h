// What saving and resuming agree on.
#ifndef CPLUSC_RUN_SAVED_FORMAT_H
#define CPLUSC_RUN_SAVED_FORMAT_H

#include "run/watchers.h"

#include <jansson.h>

#define SAVED_FORMAT "cplusc saved run"
enum { SAVED_VERSION = 1 };

// A digest of a statement's text, without its layout and comments. The caller frees it.
char *statement_digest(Span span);

// A digest of a monitor with its macros expanded, and of the members of its variables' sorts. The
// caller frees it.
char *monitor_digest(const Signature *signature, const Monitor *monitor);

#endif
