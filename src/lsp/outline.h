// In: the text of a file, whatever its errors. Out: its statements, and each name that it mentions,
// with what the name's place says of it. The parser drops a whole directive for one slip, so an
// editor cannot navigate by the parser's terms.
#ifndef CPLUSC_LSP_OUTLINE_H
#define CPLUSC_LSP_OUTLINE_H

#include "lsp/lexemes.h"

typedef enum {
    // Declarations.
    MENTION_MACRO,
    MENTION_SORT,
    MENTION_VARIABLE,
    MENTION_EQUATION, // of a .mu file
    MENTION_CONSTANT,
    MENTION_OBJECT,
    // Uses.
    MENTION_IN_FORMULA,
    MENTION_AS_SORT,
    MENTION_IN_LOG, // in a rule of `:- log`, whose variables are its own
    MENTION_FILE,   // in `:- include`
    MENTION_LABEL,  // of a query, property or monitor
} MentionKind;

typedef struct {
    MentionKind kind;
    const char *name;
    uint32_t arity;
    Span span;
    uint32_t term_end; // after its arguments
    Span type;         // of a declaration: what follows its `::` or `->`; else NO_SPAN
} Mention;

static inline bool mention_declares(const Mention *mention) {
    return mention->kind <= MENTION_OBJECT;
}

// A statement.
typedef struct {
    const char *directive; // its word; "" for a law
    Span span;
    uint32_t first, end; // its lexemes
} Section;

typedef struct {
    const Source *source;
    GArray *lexemes, *sections, *mentions; // each in order
    GArray *comments;                      // of Span
} Outline;

const Outline *outline_new(Pool *pool, const Source *source);

// The mention that the offset is in, or at the end of; or NULL.
const Mention *outline_mention_at(const Outline *outline, uint32_t offset);

// The last lexeme that starts before the offset; or NULL.
const Lexeme *outline_lexeme_before(const Outline *outline, uint32_t offset);

// The last statement that starts before the offset; or NULL.
const Section *outline_section_before(const Outline *outline, uint32_t offset);

#endif
