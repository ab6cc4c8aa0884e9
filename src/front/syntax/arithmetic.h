// Arithmetic and comparison of values, with CCalc's rounding rules.
#ifndef CPLUSC_FRONT_SYNTAX_ARITHMETIC_H
#define CPLUSC_FRONT_SYNTAX_ARITHMETIC_H

#include "base/diagnostics.h"
#include "front/syntax/value.h"

typedef enum {
    ARITHMETIC_ADD,
    ARITHMETIC_SUBTRACT,
    ARITHMETIC_MULTIPLY,
    ARITHMETIC_DIVIDE,
    ARITHMETIC_MIN,
    ARITHMETIC_MAX,
    ARITHMETIC_NEGATE,
    ARITHMETIC_ABS,
    ARITHMETIC_QUOTIENT,
    ARITHMETIC_MOD,
    ARITHMETIC_REM,
    ARITHMETIC_GCD
} Arithmetic;

static inline bool arithmetic_divides(Arithmetic operation) {
    return operation == ARITHMETIC_DIVIDE || operation == ARITHMETIC_QUOTIENT ||
           operation == ARITHMETIC_MOD || operation == ARITHMETIC_REM;
}

typedef enum {
    RELATION_EQUAL,
    RELATION_LESS,
    RELATION_AT_MOST,
    RELATION_BEFORE,   // @<
    RELATION_NOT_AFTER // @=<
} RelationKind;

// How a comparison operator is read: `x>y` is `y<x`, and `x\=y` is `-(x=y)`.
typedef struct {
    const char *name;
    RelationKind relation;
    bool swapped;
    bool negated;
    bool takes_names; // a constant stands for itself, not for its value
} Comparison;

bool arithmetic_named(const char *name, uint32_t arity, Arithmetic *operation);
const Comparison *comparison_named(const char *name);

// For a unary operation, pass the operand as both `left` and `right`.
Value arithmetic_apply(Values *values, Arithmetic operation, Value left, Value right);

// VALUE_TRUE, VALUE_FALSE or an error value.
Value relation_apply(const Values *values, RelationKind relation, Value left, Value right);

void report_arithmetic_error(Diagnostics *diagnostics, const Limits *limits, Span span,
                             Value error);

#endif
