#include "front/syntax/arithmetic.h"

#include <stdlib.h>

typedef struct {
    int64_t numerator, denominator;
} Fraction;

bool arithmetic_named(const char *name, uint32_t arity, Arithmetic *operation) {
    static const struct {
        const char *name;
        uint32_t arity;
        Arithmetic operation;
    } table[] = {
        {"+", 2, ARITHMETIC_ADD},    {"-", 2, ARITHMETIC_SUBTRACT}, {"*", 2, ARITHMETIC_MULTIPLY},
        {"/", 2, ARITHMETIC_DIVIDE}, {"min", 2, ARITHMETIC_MIN},    {"max", 2, ARITHMETIC_MAX},
        {"-", 1, ARITHMETIC_NEGATE}, {"abs", 1, ARITHMETIC_ABS},    {"//", 2, ARITHMETIC_QUOTIENT},
        {"mod", 2, ARITHMETIC_MOD},  {"rem", 2, ARITHMETIC_REM},    {"gcd", 2, ARITHMETIC_GCD},
    };
    FOR_INDEX (i, G_N_ELEMENTS(table)) {
        if (table[i].arity == arity && g_str_equal(table[i].name, name)) {
            *operation = table[i].operation;
            return true;
        }
    }
    return false;
}

const Comparison *comparison_named(const char *name) {
    static const Comparison table[] = {
        {.name = "=", .relation = RELATION_EQUAL},
        {.name = "is", .relation = RELATION_EQUAL},
        {.name = "=:=", .relation = RELATION_EQUAL},
        {.name = "\\=", .relation = RELATION_EQUAL, .negated = true},
        {.name = "<>", .relation = RELATION_EQUAL, .negated = true},
        {.name = "=\\=", .relation = RELATION_EQUAL, .negated = true},
        {.name = "==", .relation = RELATION_EQUAL, .takes_names = true},
        {.name = "\\==", .relation = RELATION_EQUAL, .negated = true, .takes_names = true},
        {.name = "<", .relation = RELATION_LESS},
        {.name = ">", .relation = RELATION_LESS, .swapped = true},
        {.name = "=<", .relation = RELATION_AT_MOST},
        {.name = ">=", .relation = RELATION_AT_MOST, .swapped = true},
        {.name = "@<", .relation = RELATION_BEFORE, .takes_names = true},
        {.name = "@=<", .relation = RELATION_NOT_AFTER, .takes_names = true},
        {.name = "@>", .relation = RELATION_BEFORE, .swapped = true},
        {.name = "@>=", .relation = RELATION_NOT_AFTER, .swapped = true},
    };
    FOR_INDEX (i, G_N_ELEMENTS(table)) {
        if (g_str_equal(table[i].name, name))
            return &table[i];
    }
    return NULL;
}

static int64_t greatest_common_divisor(int64_t left, int64_t right) {
    while (right != 0) {
        int64_t remainder = left % right;
        left = right;
        right = remainder;
    }
    return llabs(left);
}

static Value checked(const Values *values, int64_t integer) {
    return integer > values->largest_integer || integer < -values->largest_integer
               ? VALUE_OVERFLOW
               : value_of_integer(integer);
}

// An integer if the division is exact, else a fraction in lowest terms.
static Value quotient(Values *values, int64_t numerator, int64_t denominator) {
    if (denominator == 0)
        return VALUE_ZERO_DIVISOR;
    if (numerator == INT64_MIN || denominator == INT64_MIN)
        return VALUE_OVERFLOW;
    int64_t common = greatest_common_divisor(numerator, denominator) * (denominator < 0 ? -1 : 1);
    Value parts[] = {checked(values, numerator / common), checked(values, denominator / common)};
    if (value_is_error(parts[0]) || value_is_error(parts[1]))
        return VALUE_OVERFLOW;
    return parts[1] == value_of_integer(1)
               ? parts[0]
               : values_intern(values, values->fraction, parts, 2)->value;
}

static Value on_integers(Values *values, Arithmetic operation, int64_t left, int64_t right) {
    int64_t product = 0;
    switch (operation) {
    case ARITHMETIC_ADD:
        return checked(values, left + right);
    case ARITHMETIC_SUBTRACT:
        return checked(values, left - right);
    case ARITHMETIC_MULTIPLY:
        return __builtin_mul_overflow(left, right, &product) ? VALUE_OVERFLOW
                                                             : checked(values, product);
    case ARITHMETIC_DIVIDE:
        return quotient(values, left, right);
    case ARITHMETIC_MIN:
        return value_of_integer(MIN(left, right));
    case ARITHMETIC_MAX:
        return value_of_integer(MAX(left, right));
    case ARITHMETIC_NEGATE:
        return value_of_integer(-left);
    case ARITHMETIC_ABS:
        return value_of_integer(llabs(left));
    case ARITHMETIC_GCD:
        return value_of_integer(greatest_common_divisor(left, right));
    case ARITHMETIC_QUOTIENT:
        return right ? value_of_integer(left / right) : VALUE_ZERO_DIVISOR;
    case ARITHMETIC_REM:
        return right ? value_of_integer(left % right) : VALUE_ZERO_DIVISOR;
    case ARITHMETIC_MOD:
        return right ? value_of_integer((left % right + right) % right) : VALUE_ZERO_DIVISOR;
    }
    g_assert_not_reached();
}

static Fraction as_fraction(const Values *values, Value number) {
    g_assert(value_is_number(values, number));
    if (value_is_integer(number))
        return (Fraction){value_integer(number), 1};
    const Value *parts = value_symbol(values, number)->arguments;
    return (Fraction){value_integer(parts[0]), value_integer(parts[1])};
}

// Brings both fractions to a common denominator, and applies the operation to the numerators.
static Value on_fractions(Values *values, Arithmetic operation, Fraction left, Fraction right) {
    if (operation >= ARITHMETIC_QUOTIENT)
        return VALUE_NOT_A_NUMBER;
    bool multiplying = operation == ARITHMETIC_MULTIPLY;
    Value first = on_integers(values, ARITHMETIC_MULTIPLY, left.numerator,
                              multiplying ? 1 : right.denominator);
    Value second = on_integers(values, ARITHMETIC_MULTIPLY, right.numerator,
                               multiplying ? 1 : left.denominator);
    Value numerator = arithmetic_apply(values, operation, first, second);
    if (operation == ARITHMETIC_DIVIDE)
        return numerator;
    return arithmetic_apply(
        values, ARITHMETIC_DIVIDE, numerator,
        on_integers(values, ARITHMETIC_MULTIPLY, left.denominator, right.denominator));
}

Value arithmetic_apply(Values *values, Arithmetic operation, Value left, Value right) {
    if (value_is_integer(left) && value_is_integer(right))
        return on_integers(values, operation, value_integer(left), value_integer(right));
    if (value_is_error(left) || value_is_error(right))
        return value_is_error(left) ? left : right;
    if (left == VALUE_NONE || left == VALUE_UNDEFINED || right == VALUE_NONE ||
        right == VALUE_UNDEFINED)
        return VALUE_UNDEFINED;
    if (!value_is_number(values, left) || !value_is_number(values, right))
        return VALUE_NOT_A_NUMBER;
    return on_fractions(values, operation, as_fraction(values, left), as_fraction(values, right));
}

Value relation_apply(const Values *values, RelationKind relation, Value left, Value right) {
    if (value_is_error(left) || value_is_error(right))
        return value_is_error(left) ? left : right;
    if (left == VALUE_UNDEFINED || right == VALUE_UNDEFINED)
        return VALUE_FALSE;
    if (relation == RELATION_EQUAL)
        return left == right ? VALUE_TRUE : VALUE_FALSE;
    bool numeric = relation == RELATION_LESS || relation == RELATION_AT_MOST;
    if (numeric && value_is_number(values, left) != value_is_number(values, right))
        return left == VALUE_NONE || right == VALUE_NONE ? VALUE_FALSE : VALUE_NOT_A_NUMBER;
    int order = value_compare(values, left, right);
    bool strict = relation == RELATION_LESS || relation == RELATION_BEFORE;
    return order < 0 || (order == 0 && !strict) ? VALUE_TRUE : VALUE_FALSE;
}

void report_arithmetic_error(Diagnostics *diagnostics, const Limits *limits, Span span,
                             Value error) {
    g_assert(value_is_error(error));
    if (error == VALUE_OVERFLOW)
        report_limit(diagnostics, limits, LIMIT_INTEGER, span, "this arithmetic overflows");
    else if (error == VALUE_ZERO_DIVISOR)
        report_error(diagnostics, span, "division by zero");
    else
        report_error(diagnostics, span,
                     "expected an integer here, but an operand can be something else");
}
