// Prints terms in the input language.
#ifndef REFERENCE_NOTATION_H
#define REFERENCE_NOTATION_H

#include "term.h"

enum { MOST_SPELLINGS = 3 };

// Which notations have been printed.
typedef struct {
    bool has[OPS][MOST_SPELLINGS];
} Spellings;

// The macros that some notations use.
extern const char macro_definitions[];

int spelling_count(Op op);

// L and R stand for the operands, V for the variable, # for the value and $ for the name or text.
// An R before a bracket is itself.
const char *notation_of(Op op, int spelling);

// Of a value that is no number.
const char *name_of_value(int value);
void print_term(GString *out, const Term *term, Spellings *used);

#endif
