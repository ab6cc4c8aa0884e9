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

typedef struct {
    const char *name;
    const char *text;
    uint32_t length;
    uint64_t lines_before; // for a source that is one line of a stream
    // Positions at even distances in the text, so that none is counted from far away.
    const Position *milestones;
    uint32_t milestone_count;
} Source;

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

Position span_position(Span span);

// What the user typed to get `span`: the outermost macro use, or the span itself.
Span span_as_typed(Span span);

// The text of a span on one line, without comments. The caller frees it.
char *span_text(Span span);

// The same, clipped if long.
char *span_quote(Span span);

#endif
