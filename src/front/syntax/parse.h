// Parses text into terms.
#ifndef CPLUSC_FRONT_SYNTAX_PARSE_H
#define CPLUSC_FRONT_SYNTAX_PARSE_H

#include "front/syntax/dialect.h"
#include "front/syntax/term.h"

// Receives each statement as soon as it is read. A directive is `:-`(word(items)). NULL means that
// a directive, or the rest of the file, was lost to a syntax error.
typedef void StatementHandler(Term *statement, void *context);

void parse_statements(const Reader *reader, const Source *source, Dialect dialect,
                      StatementHandler *handle, void *context);

// Reads one term, with or without a full stop. NULL after an error.
Term *parse_term(const Reader *reader, Span text);

#endif
