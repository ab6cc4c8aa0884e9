// Ground terms: integers, and interned symbols such as `sub1` or `loc(box)`. Equal terms have equal
// Values.
#ifndef CPLUSC_FRONT_SYNTAX_VALUE_H
#define CPLUSC_FRONT_SYNTAX_VALUE_H

#include "base/pool.h"

// Odd: twice an integer, plus one. Even: twice a symbol's index.
typedef int64_t Value;

enum {
    VALUE_FALSE = 0,
    VALUE_TRUE = 2,
    VALUE_NONE = 4,
    // Results of arithmetic that belong to no sort. VALUE_UNDEFINED, as from `none+1`, makes its
    // atom false; the rest are errors.
    VALUE_UNDEFINED = 6,
    VALUE_ZERO_DIVISOR = 8,
    VALUE_NOT_A_NUMBER = 10,
    VALUE_OVERFLOW = 12,
};

typedef struct {
    const char *name; // from values_name(), so comparable by address
    const Value *arguments;
    uint32_t arity;
    uint32_t constant; // the ground constant of this name, or NO_INDEX
    uint32_t size;     // the number of subterms, itself included; saturates
    bool is_marked, has_own_memory;
    Value value;
    const void *owner; // of a temporary symbol; else NULL
} Symbol;

typedef struct {
    Pool *pool;
    GHashTable *names, *table;
    GPtrArray *symbols;   // NULL where one has been freed
    GArray *free_places;  // in that array
    const char *fraction; // the name of the symbols that stand for inexact quotients
    int64_t largest_integer;

    // While this is set, new names and symbols are temporary, and belong to it. One that anybody
    // else interns becomes permanent.
    const void *owner;
    uint64_t made_temporary; // how many names and symbols, so far
} Values;

enum { MOST_ARGUMENTS = 32 };

Values *values_new(Pool *pool, int64_t largest_integer);
const char *values_name(Values *values, const char *text);
Symbol *values_intern(Values *values, const char *name, const Value *arguments, uint32_t arity);

// The symbol without arguments, for a name from values_name.
Value values_atom(Values *values, const char *name);

// A sweep frees the owner's symbols that have not been marked since the last, and their names.
void values_mark(Values *values, Value value);
void values_sweep(Values *values, const void *owner);

// NULL if the symbol was never interned.
const Symbol *values_find(const Values *values, const char *name, const Value *arguments,
                          uint32_t arity);

static inline Value value_of_integer(int64_t integer) {
    return integer * 2 + 1;
}
static inline bool value_is_integer(Value value) {
    return value & 1;
}
static inline int64_t value_integer(Value value) {
    return (value - 1) / 2;
}
static inline bool value_is_error(Value value) {
    return !value_is_integer(value) && value > VALUE_UNDEFINED && value <= VALUE_OVERFLOW;
}
static inline const Symbol *value_symbol(const Values *values, Value value) {
    return values->symbols->pdata[value / 2];
}

bool value_is_number(const Values *values, Value value);

// Prolog's standard order, `@<`: numbers, then names, then compound terms.
int value_compare(const Values *values, Value left, Value right);

// In quotes, if it needs them.
void name_print(const char *name, GString *out);
// Prints a name from values_name, and its arguments if it has any.
void compound_print(const Values *values, const char *name, const Value *arguments, uint32_t arity,
                    GString *out);
// Prints a value as it would be typed, without spaces.
void value_print(const Values *values, Value value, GString *out);
char *value_text(const Values *values, Value value);

// The same, but a lone name has no quotes: for formats that do their own quoting.
char *value_label(const Values *values, Value value);

#endif
