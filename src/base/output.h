// Passes messages to the caller's writer. Between output_hold and output_release they are queued,
// so that the writer never runs under a lock that it might need itself.
#ifndef CPLUSC_BASE_OUTPUT_H
#define CPLUSC_BASE_OUTPUT_H

#include "base/pool.h"

typedef struct {
    void (*write)(const char *text, size_t length, void *context); // NULL: discard
    void *context;
    GPtrArray *waiting; // NULL unless it is held
} Output;

// A writer, whose context is the output.
void output_write(const char *text, size_t length, void *context);

// Both do nothing with NULL.
void output_hold(Output *output);
void output_release(Output *output);

#endif
