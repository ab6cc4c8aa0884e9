// Cuts text into words and punctuation. Unlike the parser's scanner it has no errors, and so it
// reaches the end of any text.
#ifndef CPLUSC_LSP_LEXEMES_H
#define CPLUSC_LSP_LEXEMES_H

#include "base/source.h"

typedef enum { LEXEME_WORD, LEXEME_QUOTED, LEXEME_NUMBER, LEXEME_MARK } LexemeKind;

typedef struct {
    LexemeKind kind;
    const char *text; // without quotes
    uint32_t start, end;
    bool starts_line;
} Lexeme;

// An array of Lexeme. `comments` receives a Span for each comment.
GArray *lexemes_of(Pool *pool, const Source *source, GArray *comments);

static inline bool lexeme_is(const Lexeme *lexeme, const char *text) {
    return lexeme->kind != LEXEME_QUOTED && lexeme->text[0] == text[0] &&
           strcmp(lexeme->text, text) == 0;
}

// Where the word that starts at `text` ends; `text` itself if none does.
const char *word_end(const char *text);

#endif
