// The groups of tests that have files of their own, and what they share.
#ifndef CPLUSC_TESTS_LIBRARY_GROUPS_H
#define CPLUSC_TESTS_LIBRARY_GROUPS_H

#include "cplusc.h"
#include "support/testing.h"

#include <glib.h>
#include <string.h>

// Each returns the number of failures.
int test_cancellation(void);
int test_questions(void);
int test_inspection(void);

cplusc_spec *spec_of(const char *text);

// A writer to a GString.
void collect(const char *text, size_t length, void *out);

// The string is static.
const char *verdict_of(cplusc_spec *spec, size_t query);

#endif
