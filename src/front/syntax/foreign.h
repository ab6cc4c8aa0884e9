// Recognises text that is meant for another tool: blocks of ASP, and the input of iCCalc.
#ifndef CPLUSC_FRONT_SYNTAX_FOREIGN_H
#define CPLUSC_FRONT_SYNTAX_FOREIGN_H

#include "front/syntax/term.h"

// Whether the inside of a block of ASP has nothing but `#hide` statements and comments.
bool asp_only_hides(Span block);

// The first of iCCalc's declarations in a file that also has Prolog clauses, and no `:- constants`.
// NO_SPAN for any other file.
Span iccalc_program(const Source *source);

// Whether a fact is one by which iCCalc declares a constant.
bool iccalc_declares(const Term *fact);

void report_iccalc(Diagnostics *diagnostics, Span span);

#endif
