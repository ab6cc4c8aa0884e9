// Each file tests one module, and returns how many of its tests failed.
#ifndef CPLUSC_TESTS_UNIT_UNITS_H
#define CPLUSC_TESTS_UNIT_UNITS_H

#include "front/syntax/term.h"
#include "support/testing.h"
#include "theory/circuit/circuit.h"

int test_arithmetic(void);
int test_circuit(void);
int test_components(void);
int test_grouping(void);
int test_lines(void);
int test_macros(void);
int test_totalizer(void);
int test_validation(void);

// A reader whose diagnostics are counted and not printed. It is freed with the pool.
Reader quiet_reader(Pool *pool);
Term *parsed(const Reader *reader, const char *text);

// The input for atom number i is true if bit i of `inputs` is set.
bool lit_value(const Circuit *circuit, Lit lit, uint32_t inputs);

#endif
