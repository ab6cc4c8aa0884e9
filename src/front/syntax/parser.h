// The state that the scanner, the grammar, tokens.c and parse.c share.
#ifndef CPLUSC_FRONT_SYNTAX_PARSER_H
#define CPLUSC_FRONT_SYNTAX_PARSER_H

#include "front/syntax/dialect.h"
#include "front/syntax/term.h"

typedef struct {
    int kind;
    const char *text;
    int64_t number;
    Span span;
    bool quoted;
} Token;

typedef struct {
    const Reader *reader;
    Dialect dialect;
    LanguageUse *use;
    void (*handle)(Term *statement, void *context);
    void *context;

    void *scanner;
    Span rest;          // the text not yet scanned
    Token scanned;      // the scanner's latest token, which is the lookahead
    Token current;      // the grammar's latest token
    Token before;       // the one before that
    Token first;        // of the statement
    Span comment_start; // or that of a block of ASP
    int start_token;    // READ_FILE or READ_TERM, until the grammar has taken it
    bool statement_start;
    bool in_directive;
    const char *directive; // its word; NULL outside one
    bool in_law;           // a word of a law has been seen in this statement
    bool in_macro_result;
    enum { BAR_IS_OR, BAR_ENDS_BINDERS, BAR_MAY_END_NAMES } next_bar;
    uint32_t open_brackets;
    bool failed; // an error was reported in this statement
    Term *result;
} Parser;

int scan_token(void *scanner);

// For the scanner.
void parser_advance(Parser *parser, int length);
void parser_retreat(Parser *parser, int length);
void parser_fail(Parser *parser, const char *message, const char *hint);
void parser_end_asp(Parser *parser);
int parser_take_word(Parser *parser, int kind, const char *text);
int parser_take_name(Parser *parser, const char *text);
int parser_take_quoted(Parser *parser, const char *text);
int parser_take_number(Parser *parser, int kind, const char *digits);

// For the grammar.
int parser_next_token(Parser *parser, Token *token, Span *span);
Term *parser_build(Parser *parser, const char *name, Span span, Term *first, Term *second);
Term *parser_chain(Parser *parser, const char *separator, Span span, Term *left, Term *right);
Term *parser_comma(Parser *parser, Span span, Term *left, Term *right);
Term *parser_imply(Parser *parser, Span span, Term *left, Term *right);
// `inside` has the binders and the body. Either bound may be NULL.
Term *parser_braces(Parser *parser, Span span, Term *lower, Term *inside, Term *upper);
Term *parser_rename(Parser *parser, Term *arguments, const char *name, Span span);
Term *parser_bind(Parser *parser, const Term *binders, Term *body, Span span);
void parser_finish_statement(Parser *parser, Term *statement);
void parser_report_unexpected(Parser *parser, const char *expected);

#endif
