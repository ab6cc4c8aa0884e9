// Which sorts and terms are numbers, and the bits of a number in two's complement.
#ifndef CPLUSC_THEORY_GROUND_NUMBERS_H
#define CPLUSC_THEORY_GROUND_NUMBERS_H

#include "front/resolve.h"
#include "theory/circuit.h"

// With so many values, a relation between two numbers is too large to state value by value.
enum { WIDE_NUMBER = 64 };

bool has_only_integers(const Sort *sort);
// Whether it is an integer, or a variable over integers.
bool term_is_integer(const Expr *term);

// The bits that its integers need, the sign included. 0 if it has any other value but `none`.
uint32_t number_width(const Sort *domain);
bool is_wide_number(const Sort *domain);

// One bit of the value, given the condition for each position. `none` has no bit set.
Lit number_bit(Circuit *circuit, const Sort *domain, const Lit *values, uint32_t significance);

#endif
