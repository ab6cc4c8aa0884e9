// Macros rewrite subterms, outermost first, until none matches. The first matching definition wins.
#ifndef CPLUSC_FRONT_SYNTAX_MACROS_H
#define CPLUSC_FRONT_SYNTAX_MACROS_H

#include "front/syntax/term.h"

typedef struct Macros Macros;

Macros *macros_new(Pool *pool);
// It shares the terms of the original. macros_check passes over what was copied.
Macros *macros_copy(Pool *pool, const Macros *original);

// Takes `pattern -> result`, with or without `where guard`.
void macros_define(Macros *macros, const Reader *reader, const Term *definition);

// Defines `name` ahead of every definition in a file.
void macros_override(Macros *macros, const Reader *reader, const char *name, Term *result);

// Reports each override that nothing used or defined, and each definition that can never apply.
void macros_check(const Macros *macros, Diagnostics *diagnostics);

// NULL after an error.
Term *macros_expand(Macros *macros, const Reader *reader, Term *term);

// Where a macro of this name and without arguments is defined, if anywhere.
Span macros_find(const Macros *macros, const char *name);
// Whether any macro has this name.
bool macros_have(const Macros *macros, const char *name);

#endif
