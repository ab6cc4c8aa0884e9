// The actions of the grammar, which build terms, and the functions that run it.
#include "front/syntax/parse.h"

#include "front/syntax/parser.h"

#include "grammar.h"
#include "scanner.h"

static Term *check_depth(Parser *parser, Term *term) {
    if (!parser->failed)
        parser->failed = !reader_allows(parser->reader, LIMIT_NESTING, term->depth, term->span,
                                        "this is nested too deeply");
    return term;
}

Term *parser_build(Parser *parser, const char *name, Span span, Term *first, Term *second) {
    g_assert(first || !second);
    Term *arguments[] = {first, second};
    uint32_t arity = second ? 2 : first != NULL;
    return check_depth(parser, term_new(parser->reader->pool, name, span, arity, arguments));
}

// Flattens `a & b & c` into one term of three arguments, so that a long chain is not deep.
Term *parser_chain(Parser *parser, const char *separator, Span span, Term *left, Term *right) {
    if (left->bracketed || !term_is_chain(left, separator))
        return parser_build(parser, separator, span, left, right);
    return parser_rename(parser, term_append(parser->reader->pool, left, right), separator, span);
}

Term *parser_rename(Parser *parser, Term *arguments, const char *name, Span span) {
    arguments->name = name;
    arguments->span = span;
    return check_depth(parser, arguments);
}

Term *parser_braces(Parser *parser, Span span, Term *lower, Term *inside, Term *upper) {
    Term *missing = parser_build(parser, TERM_LIST, span, NULL, NULL);
    term_append(parser->reader->pool, inside, lower ? lower : missing);
    term_append(parser->reader->pool, inside, upper ? upper : missing);
    return parser_rename(parser, inside, TERM_BRACES, span);
}

// Nests a list of quantifiers: `[/\X /\Y | F]` becomes `[/\X | [/\Y | F]]`.
Term *parser_bind(Parser *parser, const Term *binders, Term *body, Span span) {
    for (uint32_t i = binders->arity; i-- > 0;)
        body = parser_build(parser, binders->arguments[i]->name, span,
                            binders->arguments[i]->arguments[0], body);
    return body;
}

void parser_finish_statement(Parser *parser, Term *statement) {
    if (statement && !parser->failed)
        parser->handle(statement, parser->context);
    else if (parser->in_directive)
        parser->handle(NULL, parser->context);
    parser->failed = parser->in_directive = false;
}

static bool run_grammar(Parser *parser, Span text) {
    g_assert(text.source && text.start <= text.end && text.end <= text.source->length);
    parser->rest = parser->scanned.span = text;
    parser->current.span = (Span){text.source, text.start, text.start, NULL};
    cplus_lex_init_extra(parser, &parser->scanner);
    cplus__scan_bytes(text.source->text + text.start, (int)(text.end - text.start),
                      parser->scanner);
    int status = cplus_parse(parser);
    cplus_lex_destroy(parser->scanner);
    return status == 0 && !parser->failed;
}

void parse_statements(const Reader *reader, const Source *source, Dialect dialect,
                      StatementHandler *handle, void *context) {
    g_assert(source->language_use);
    Parser parser = {.reader = reader,
                     .dialect = dialect,
                     .use = source->language_use,
                     .handle = handle,
                     .context = context,
                     .start_token = READ_FILE,
                     .statement_start = true};
    if (!run_grammar(&parser, source_span(source)))
        handle(NULL, context);
    language_check(parser.use, reader->diagnostics);
}

Term *parse_term(const Reader *reader, Span text) {
    LanguageUse use = {.language =
                           reader->language ? reader->language : language_of(LANGUAGE_CCALC)};
    Parser parser = {
        .reader = reader, .dialect = DIALECT_SPEC, .use = &use, .start_token = READ_TERM};
    return run_grammar(&parser, text) && language_check(&use, reader->diagnostics) ? parser.result
                                                                                   : NULL;
}
