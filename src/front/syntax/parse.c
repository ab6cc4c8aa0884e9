// Stands between the scanner and the grammar. As in Prolog, a word is an operator only where an
// operator fits: infix after an operand, prefix before one.
#include "front/syntax/parser.h"

#include "grammar.h"
#include "scanner.h"

enum { LONGEST_NAME = 4096 };

static const struct {
    const char *word;
    int kind;
} infix_words[] = {
    {"where", DECLARES},
    {"unless", UNLESS},
    {"after", AFTER},
    {"of", AFTER},
    {"if", IF},
    {"iff", IF},
    {"except", IF},
    {"ifcons", UNLESS},
    {"assuming", UNLESS},
    {"by", BY},
    {"causes", CAUSES},
    {"may", CAUSES},
    {"increments", CAUSES},
    {"decrements", CAUSES},
    {"is", COMPARISON},
    {"mod", PRODUCT},
    {"rem", PRODUCT},
};

static const char *const law_words[] = {"caused",    "constraint", "always",        "default",
                                        "exogenous", "inertial",   "nonexecutable", "rigid",
                                        "possibly",  NULL};

const char *const directive_words[] = {
    "sorts", "objects",  "variables", "constants", "macros", "include", "initially",   "fairness",
    "query", "property", "monitor",   "show",      "hide",   "allow",   "maxAdditive", NULL};

// Not laws in CCalc, so its files may use them as names.
static const char *const borrowed_law_words[] = {"never", "impossible", NULL};

void parser_advance(Parser *parser, int length) {
    parser->scanned.span.start = parser->rest.start;
    parser->rest.start += (uint32_t)length;
    parser->scanned.span.end = parser->rest.start;
}

void parser_retreat(Parser *parser, int length) {
    parser->rest.start -= (uint32_t)length;
    parser->scanned.span.end = parser->rest.start;
}

void parser_complain(Parser *parser, const char *message) {
    report_error(parser->reader->diagnostics, parser->scanned.span, "%s", message);
    parser->spoilt = true;
}

int parser_take_word(Parser *parser, int kind, const char *text) {
    // A macro or a sort can repeat a name millions of times.
    if (kind == NAME && !parser->spoilt && strlen(text) > LONGEST_NAME) {
        report_error(parser->reader->diagnostics, parser->scanned.span,
                     "this name is too long; expected at most %d bytes", LONGEST_NAME);
        parser->spoilt = true;
    }
    parser->scanned.text = values_name(parser->reader->values, text);
    parser->scanned.quoted = false;
    return kind;
}

static bool check_encoding(Parser *parser, const char *text) {
    if (!*text)
        parser_complain(parser,
                        "found a zero byte; expected UTF-8 text (is the file saved as UTF-16?)");
    else if (!g_utf8_validate(text, -1, NULL))
        parser_complain(parser, "this is not UTF-8 text; save the file as UTF-8");
    else
        return true;
    return false;
}

int parser_take_name(Parser *parser, const char *text) {
    if (!check_encoding(parser, text)) {
        parser->rest.start = parser->rest.end;
        return CPLUS_EOF;
    }
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '_' || g_unichar_isalnum(character) || g_unichar_ismark(character))
            continue;
        g_autofree char *message =
            g_strdup_printf("unexpected character '%.*s' (U+%04X); %s",
                            (int)(g_utf8_next_char(at) - at), at, character,
                            character == '#' ? "a comment starts with '%'"
                                             : "expected a name, a number or an operator");
        parser_complain(parser, message);
        break;
    }
    return parser_take_word(parser, NAME, text);
}

int parser_take_quoted(Parser *parser, const char *text) {
    g_autoptr(GString) name = g_string_new(NULL);
    bool valid = check_encoding(parser, text);
    for (const char *at = text + 1; valid && at[1]; at++) {
        at += text[0] == '\'' && (*at == '\'' || (*at == '\\' && strchr("'\\", at[1])));
        g_string_append_c(name, *at);
    }
    parser_take_word(parser, NAME, name->str);
    parser->scanned.quoted = true;
    return NAME;
}

int parser_take_number(Parser *parser, int kind, const char *digits) {
    guint64 number = 0;
    digits += strspn(digits, " \t");
    if (!g_ascii_string_to_unsigned(digits, 10, 0, (guint64)parser->reader->values->largest_integer,
                                    &number, NULL)) {
        report_limit(parser->reader->diagnostics, parser->reader->limits, LIMIT_INTEGER,
                     parser->scanned.span, "this number is too large");
        parser->spoilt = true;
    }
    parser->scanned.number = (int64_t)number;
    return parser_take_word(parser, kind, "");
}

static void scan(Parser *parser) {
    bool finished =
        parser->rest.start == parser->rest.end || diagnostics_at_cap(parser->reader->diagnostics);
    parser->scanned.kind = finished ? CPLUS_EOF : scan_token(parser->scanner);
}

static bool is_word(const Token *token, const char *word) {
    return token->kind == NAME && !token->quoted && g_str_equal(token->text, word);
}

static bool ends_operand(int kind) {
    return kind == NAME || kind == NUMBER || kind == PLACEHOLDER || kind == ')' || kind == ']' ||
           kind == STAR;
}

static bool starts_operand(int kind) {
    return kind == NAME || kind == NUMBER || kind == PLACEHOLDER || kind == '(' || kind == '[' ||
           kind == '-' || kind == UNPROVABLE;
}

static int infix_kind(const Parser *parser, const Token *token) {
    FOR_INDEX (i, G_N_ELEMENTS(infix_words)) {
        if (is_word(token, infix_words[i].word))
            return infix_words[i].kind;
    }
    if (parser->dialect == DIALECT_MU && is_word(token, "and"))
        return AND;
    return parser->dialect == DIALECT_MU && is_word(token, "or") ? OR : NAME;
}

static bool opens_law(const Parser *parser, const Token *word, bool applied) {
    const Token *before = &parser->current;
    bool at_start =
        parser->statement_start || (before->kind == LAW && g_str_equal(before->text, "possibly"));
    if (parser->dialect != DIALECT_SPEC || infix_kind(parser, &parser->scanned) == CAUSES)
        return false;
    if (!at_start && (applied || (before->kind != REWRITES && before->kind != '(')))
        return false;
    return g_strv_contains(law_words, word->text) ||
           (!applied && at_start && g_strv_contains(borrowed_law_words, word->text));
}

// The kind of a word that stands where an operand is due.
static int prefix_kind(const Parser *parser, const Token *word) {
    const Token *next = &parser->scanned;
    bool applied = next->kind == '(' && next->span.start == word->span.end;
    if (word->quoted || !starts_operand(next->kind))
        return applied ? FUNCTOR : NAME;
    if (parser->current.kind == NECK && parser->dialect == DIALECT_SPEC &&
        (!applied || is_word(word, "initially") || is_word(word, "fairness")))
        return DIRECTIVE;
    if (opens_law(parser, word, applied))
        return LAW;
    if (is_word(word, "not"))
        return NOT;
    if (is_word(word, "count") && next->kind == '[')
        return COUNT;
    if (applied)
        return FUNCTOR;
    return is_word(word, "then") &&
                   (parser->current.kind == ';' || parser->current.kind == DIRECTIVE)
               ? THEN
               : NAME;
}

static void classify(Parser *parser, Token *token) {
    bool after_operand = ends_operand(parser->current.kind);
    if (token->kind == NAME) {
        token->kind = after_operand ? infix_kind(parser, token) : prefix_kind(parser, token);
        if (token->kind == CAUSES && g_str_equal(token->text, "may")) {
            if (is_word(&parser->scanned, "cause"))
                scan(parser);
            else
                token->kind = NAME;
        }
    } else if (token->kind == PRODUCT && g_str_equal(token->text, "*") &&
               !starts_operand(parser->scanned.kind)) {
        token->kind = STAR;
    } else if ((token->kind == '+' || token->kind == '-') && parser->dialect == DIALECT_DEONTIC &&
               !after_operand && parser->scanned.kind == ')') {
        token->kind = NAME;
    }
}

int parser_next_token(Parser *parser, Token *token, Span *span) {
    if (parser->opening) {
        int opening = parser->opening;
        parser->opening = 0;
        *span = parser->rest;
        scan(parser);
        return opening;
    }
    // Looking past a full stop would blame this statement for the next one's first token.
    if (parser->current.kind == FULL_STOP)
        scan(parser);
    *token = parser->scanned;
    if (token->kind == CPLUS_EOF)
        token->span.start = token->span.end = parser->current.span.end;
    else if (token->kind != FULL_STOP)
        scan(parser);
    classify(parser, token);
    parser->first = parser->statement_start ? *token : parser->first;
    parser->statement_start = token->kind == FULL_STOP;
    parser->in_directive |= token->kind == NECK;
    parser->before = parser->current;
    parser->current = *token;
    *span = token->span;
    return token->kind;
}

static Term *within_depth(Parser *parser, Term *term) {
    if (term->depth <= parser->reader->limits->of[LIMIT_NESTING])
        return term;
    if (!parser->spoilt)
        report_limit(parser->reader->diagnostics, parser->reader->limits, LIMIT_NESTING, term->span,
                     "this is nested too deeply");
    parser->spoilt = true;
    return term;
}

Term *parser_build(Parser *parser, const char *name, Span span, Term *first, Term *second) {
    Term *arguments[] = {first, second};
    uint32_t arity = second ? 2 : first != NULL;
    return within_depth(parser, term_new(parser->reader->pool, name, span, arity, arguments));
}

Term *parser_chain(Parser *parser, const char *separator, Span span, Term *left, Term *right) {
    if (left->bracketed || !term_is_chain(left, separator))
        return parser_build(parser, separator, span, left, right);
    return parser_rename(parser, term_append(parser->reader->pool, left, right), separator, span);
}

Term *parser_rename(Parser *parser, Term *arguments, const char *name, Span span) {
    arguments->name = name;
    arguments->span = span;
    return within_depth(parser, arguments);
}

Term *parser_bind(Parser *parser, const Term *binders, Term *body, Span span) {
    for (uint32_t i = binders->arity; i-- > 0;)
        body = parser_build(parser, binders->arguments[i]->name, span,
                            binders->arguments[i]->arguments[0], body);
    return body;
}

void parser_finish_statement(Parser *parser, Term *statement) {
    if (statement && !parser->spoilt)
        parser->handle(statement, parser->context);
    else if (parser->in_directive)
        parser->handle(NULL, parser->context);
    parser->spoilt = parser->in_directive = false;
}

static bool is_temporal_word(const Token *token) {
    static const char *const words[] = {"AX", "EX", "AF", "EF", "AG", "EG", NULL};
    return token->kind == NAME && g_strv_contains(words, token->text);
}

static bool starts_line(const Parser *parser) {
    return span_position(parser->current.span).line > span_position(parser->before.span).line;
}

// The remedy for a token that is out of place, if it is a usual slip or a habit of another
// language.
static const char *likely_cause(const Parser *parser) {
    const Token *token = &parser->current;
    const Token *before = &parser->before;
    if (parser->dialect == DIALECT_SPEC && parser->first.kind == NAME &&
        g_strv_contains(directive_words, parser->first.text))
        return "; a directive starts with ':-'";
    if (is_word(token, "and"))
        return "; write '&' for \"and\"";
    if (is_word(token, "or") || token->kind == '|')
        return "; write '++' for \"or\"";
    if (token->kind == PRODUCT && g_str_equal(token->text, "//"))
        return "; a comment starts with '%'";
    if (is_temporal_word(before))
        return "; a temporal operator takes brackets, with no space before them, as in AG(EF(p))";
    if (is_word(token, "U") ||
        (token->kind == '[' && (is_word(before, "A") || is_word(before, "E"))))
        return "; write AU(F,G) or EU(F,G) for \"until\"";
    if (token->kind == '(' && before->kind == NAME && !starts_line(parser))
        return "; write no space between a name and its arguments";
    if (token->kind == DECLARES && g_str_equal(token->text, "::") && parser->in_directive)
        return "; write ';' between the items of a directive";
    if (!ends_operand(before->kind) || !(starts_operand(token->kind) || token->kind == FUNCTOR))
        return "";
    if (parser->in_directive)
        return "; is a ';' missing between two items, or a full stop after the last?";
    return starts_line(parser) ? "; is a full stop missing before it?" : "";
}

void parser_report_unexpected(Parser *parser, const char *expected) {
    if (parser->spoilt)
        return;
    parser->spoilt = true;
    g_autofree char *text = span_quote(parser->current.span);
    if (parser->current.kind == CPLUS_EOF)
        report_error(parser->reader->diagnostics, parser->current.span,
                     "expected %s, but the text ends here", expected);
    else
        report_error(parser->reader->diagnostics, parser->current.span, "expected %s, found '%s'%s",
                     expected, text, likely_cause(parser));
}

static bool run_grammar(Parser *parser, Span text) {
    parser->rest = parser->scanned.span = text;
    parser->current.span = (Span){text.source, text.start, text.start, NULL};
    cplus_lex_init_extra(parser, &parser->scanner);
    cplus__scan_bytes(text.source->text + text.start, (int)(text.end - text.start),
                      parser->scanner);
    int failed = cplus_parse(parser);
    cplus_lex_destroy(parser->scanner);
    return !failed && !parser->spoilt;
}

void parse_statements(const Reader *reader, const Source *source, Dialect dialect,
                      StatementHandler *handle, void *context) {
    Parser parser = {.reader = reader,
                     .dialect = dialect,
                     .handle = handle,
                     .context = context,
                     .opening = READ_FILE,
                     .statement_start = true};
    if (!run_grammar(&parser, (Span){source, 0, source->length, NULL}))
        handle(NULL, context);
}

Term *parse_term(const Reader *reader, Span text) {
    Parser parser = {.reader = reader, .dialect = DIALECT_SPEC, .opening = READ_TERM};
    return run_grammar(&parser, text) ? parser.result : NULL;
}
