// cmocka, with the headers that it needs before it.
#ifndef CPLUSC_TESTS_SUPPORT_TESTING_H
#define CPLUSC_TESTS_SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#endif
