// The source files around a document, as the editor has them or else as they are on disk.
#ifndef CPLUSC_LSP_FILES_H
#define CPLUSC_LSP_FILES_H

#include "lsp/analysis.h"

// Whether the name has the ending of a file that cplusc reads; and of one that can be a whole spec.
bool is_source_name(const char *path);
bool is_spec_name(const char *path);

// NULL if it is no regular file, is too large, or cannot be read. It is not ended by a zero byte.
GBytes *file_contents(const Reading *reading, const char *path);

bool file_contains(const Reading *reading, const char *path, const char *text);

// Moves to the front the files that none of the others seems to include, and returns how many they
// are. It looks only for names in quotes, which is much cheaper than parsing.
uint32_t put_outermost_first(const Reading *reading, GPtrArray *files);

// The canonical paths of the source files in a folder, in order, and then of all other open
// documents. With `is_recursive`, subfolders that are not hidden count, up to a bound.
GPtrArray *source_files(Pool *pool, const Reading *reading, const char *folder, bool is_recursive);

#endif
