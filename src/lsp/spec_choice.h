// Finds the spec that a file belongs to, by the convention of docs/editors.md.
#ifndef CPLUSC_LSP_SPEC_CHOICE_H
#define CPLUSC_LSP_SPEC_CHOICE_H

#include "lsp/files.h"

// Each returns the `specs` of an analysis, in a list that the caller frees.

// Those that a comment `% spec: FILE...` names; NULL if there is no such comment.
GPtrArray *specs_named(const Reading *reading, const char *path);

// Without the comment: of the specs nearby, the one under which the file has the fewest errors.
GPtrArray *specs_guessed(const Reading *reading, const char *path);

// The other file that has the same name but for this ending; NULL if there is none.
const char *namesake_of(Pool *pool, const Reading *reading, const char *path, const char *ending);

// Whether the file only adds to a spec that need not include it, as a file of queries does.
bool is_supplement(const Reading *reading, const char *path);

#endif
