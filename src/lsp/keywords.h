// The words of the language, by where they can stand. None is reserved. Each list ends with NULL.
#ifndef CPLUSC_LSP_KEYWORDS_H
#define CPLUSC_LSP_KEYWORDS_H

#include "base/pool.h"

extern const char *const law_keywords[];     // that start a law
extern const char *const infix_keywords[];   // that follow an operand
extern const char *const formula_keywords[]; // that are, or start, an operand
extern const char *const temporal_keywords[];
extern const char *const linear_keywords[]; // of LTL; without arguments they are usual variables

// The keys of a directive's clauses; NULL if it has none.
const char *const *clause_keywords(const char *directive);

// Whether a formula or a declaration would give the word a meaning, even if it is not declared.
bool is_keyword(const char *word);

#endif
