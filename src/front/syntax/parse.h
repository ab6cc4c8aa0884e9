// Text in, terms out.
#ifndef CPLUSC_FRONT_SYNTAX_PARSE_H
#define CPLUSC_FRONT_SYNTAX_PARSE_H

#include "front/syntax/term.h"

typedef enum {
    DIALECT_SPEC,
    DIALECT_KNOWLEDGE, // .kb: `:-` joins a head to its body
    DIALECT_DEONTIC,   // .dr: `<-` introduces a condition
    DIALECT_MU,        // .mu: `+=`, `-=`, `and`, `or`
} Dialect;

// Gets each statement as soon as it is read. A directive is `:-`(word(items)). NULL means that an
// error cost a directive or the rest of the file.
typedef void StatementHandler(Term *statement, void *context);

void parse_statements(const Reader *reader, const Source *source, Dialect dialect,
                      StatementHandler *handle, void *context);

// Reads one term, with or without a full stop. NULL after an error.
Term *parse_term(const Reader *reader, Span text);

// The words that may follow `:-`, up to a NULL.
extern const char *const directive_words[];

#endif
