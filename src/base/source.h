// Input text, and places in it. A place is two byte offsets; line and column are worked out only
// for printing.
#ifndef CPLUSC_BASE_SOURCE_H
#define CPLUSC_BASE_SOURCE_H

#include "base/pool.h"

typedef struct {
    uint64_t line;
    uint32_t column;     // in characters, from 1
    uint32_t line_start; // a byte offset
} Position;

typedef struct Source Source;
typedef struct LanguageUse LanguageUse;

// An `:- include` at a byte offset of a file.
typedef struct Inclusion {
    const Source *source;
    uint32_t offset;
    struct Inclusion *next;
} Inclusion;

struct Source {
    const char *name;
    const char *text;
    uint32_t length;
    uint64_t lines_before; // for a source that is one line of a stream
    // The positions of evenly spaced offsets, so that span_position scans only a short stretch.
    const Position *checkpoints;
    uint32_t checkpoint_count;
    Inclusion *inclusions;     // in order; also of files that had already been read
    bool is_library;           // one of the specs that come with cplusc, included by a user's file
    LanguageUse *language_use; // of a file that the loader has read; else NULL
};

typedef struct Expansion Expansion;

typedef struct {
    const Source *source; // NULL: no place
    uint32_t start, end;
    const Expansion *expansion; // set for text that a macro put here
} Span;

struct Expansion {
    const char *macro;
    Span use;
};

#define NO_SPAN ((Span){0})

// Copies `text`, less a byte order mark.
Source *source_new(Pool *pool, const char *name, const char *text, size_t length);

static inline Span source_span(const Source *source) {
    return (Span){.source = source, .end = source->length};
}

// The absolute path without symbolic links, also of a file that does not exist yet. The caller
// frees it.
char *canonical_path(const char *path);

// Whether `file` includes `other`, directly or not.
bool source_includes(const Source *file, const Source *other);
Position span_position(Span span);
// Whether the place, as typed, is in a file of the library.
bool span_is_in_library(Span span);

// What the user typed to get `span`: the outermost macro use, or the span itself.
Span span_as_typed(Span span);

// The text of a span on one line, without comments. The caller frees it.
char *span_text(Span span);

// The same, clipped if long.
char *span_quote(Span span);
// A digest of the text as typed, without its layout and comments. The caller frees it.
char *span_digest(Span span);

#endif
