// Passes messages to the caller's writer. While it is held they wait, in order, so that the writer
// never runs under a lock that it might need itself.
#ifndef CPLUSC_BASE_OUTLET_H
#define CPLUSC_BASE_OUTLET_H

#include "base/pool.h"

typedef struct {
    void (*write)(const char *text, size_t length, void *context); // NULL: discard
    void *context;
    GPtrArray *waiting; // NULL unless it is held
} Outlet;

// A writer, whose context is the outlet.
void outlet_write(const char *text, size_t length, void *context);

// Both do nothing with NULL.
void outlet_hold(Outlet *outlet);
void outlet_release(Outlet *outlet);

#endif
