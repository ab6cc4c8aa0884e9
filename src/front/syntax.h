// In: the text of files. Out: statements as Prolog-like terms, with includes followed and macros
// expanded, sorted by kind. Ground terms are interned as values. The flex and bison sources are in
// grammar/.
#ifndef CPLUSC_FRONT_SYNTAX_H
#define CPLUSC_FRONT_SYNTAX_H

#include "front/syntax/loader.h"
#include "front/syntax/term.h"
#include "front/syntax/value.h"

#endif
