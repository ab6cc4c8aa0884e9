// Suggestions for misspelt words, by edit distance.
#ifndef CPLUSC_BASE_SPELLING_H
#define CPLUSC_BASE_SPELLING_H

// The nearest of the NULL-terminated `candidates`, or NULL if none is near.
const char *nearest_word(const char *word, const char *const *candidates);

// The hint "did you mean 'x'?" for the nearest candidate, or NULL. The caller frees it.
char *spelling_hint(const char *word, const char *const *candidates);

#endif
