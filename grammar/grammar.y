/* CCalc's operator table as a grammar, with the operators of BC+ added. Actions only build terms; what a term means is decided later. */

%require "3.6"
%define api.pure full
%define api.prefix {cplus_}
%define api.location.type {Span}
%define parse.error custom
%define parse.lac full
%locations
%param {Parser *parser}
%expect 0

%code requires {
#include "front/syntax/parser.h"
}

%code {
#define YYMAXDEPTH 100000
#define YYLLOC_DEFAULT(whole, parts, count) \
    do { \
        (whole) = YYRHSLOC(parts, (count) ? 1 : 0); \
        (whole).end = YYRHSLOC(parts, count).end; \
    } while (0)
#define cplus_lex(value, span, parser) parser_next_token(parser, &(value)->token, span)
#define BUILD(name, span, first, second) parser_build(parser, name, span, first, second)

/* Syntax errors go to yyreport_syntax_error, so only a full stack arrives here. */
static void cplus_error(const Span *span, Parser *parser, const char *message) {
    (void)message;
    report_limit(parser->reader->diagnostics, parser->reader->limits, LIMIT_NESTING, *span,
                 "this is nested too deeply");
}
}

%union {
    Token token;
    Term *term;
}

%token READ_FILE READ_TERM
%token <token> NAME FUNCTOR NUMBER PLACEHOLDER FULL_STOP NECK DIRECTIVE THEN DECLARES RULE REWRITES
%token <token> UNLESS AFTER IF BY CAUSES LAW UNPROVABLE EQUIVALENT IMPLIES OR AND NOT COMPARISON
%token <token> RANGE PRODUCT SUBSORT BINDER STAR AGGREGATE
%token <token> IFCONS ABS AFTER_LOWER_BOUND BEFORE_UPPER_BOUND
%type <term> term formula primary arguments binders binder in_braces

%left ';'
%precedence THEN
%nonassoc DECLARES
%nonassoc RULE
%right REWRITES
%nonassoc UNLESS
%nonassoc AFTER
%nonassoc IFCONS
%nonassoc IF
%nonassoc BY
%nonassoc CAUSES LAW
%right ':'
%left ','
%precedence UNPROVABLE
%right EQUIVALENT
%right IMPLIES
%left OR
%left AND
%precedence NOT
%nonassoc COMPARISON
%nonassoc RANGE
%precedence AFTER_LOWER_BOUND
%precedence BEFORE_UPPER_BOUND
%left '+' '-'
%left PRODUCT
%precedence ABS
%right SUBSORT
%precedence STAR
%precedence NEGATION

%%

input
    : READ_FILE statements
    | READ_TERM term                    { parser->result = $2; }
    | READ_TERM term FULL_STOP          { parser->result = $2; }
    ;

statements
    : %empty
    | statements statement
    ;

statement
    : term FULL_STOP                    { parser_finish_statement(parser, $1); }
    | NECK term FULL_STOP               { parser_finish_statement(parser, BUILD(":-", @$, $2, NULL)); }
    | NECK DIRECTIVE term FULL_STOP     { Term *directive = BUILD($2.text, @2, $3, NULL);
                                          parser_finish_statement(parser, BUILD(":-", @$, directive, NULL)); }
    | term NECK                         { if (parser->dialect != DIALECT_KNOWLEDGE)
                                              parser_report_unexpected(parser, "a full stop"); }
      clause_body FULL_STOP             { parser_finish_statement(parser, BUILD(":-", @$, $1, $<term>4)); }
    | error FULL_STOP                   { parser_finish_statement(parser, NULL); yyerrok; }
    ;

clause_body
    : term                              { $<term>$ = $1; }
    ;

term
    : formula
    | term ';' term                     { $$ = parser_chain(parser, ";", @$, $1, $3); }
    | THEN term                         { $$ = BUILD($1.text, @$, $2, NULL); }
    | term DECLARES term                { $$ = BUILD($2.text, @$, $1, $3); }
    | term RULE term                    { $$ = BUILD($2.text, @$, $1, $3); }
    | RULE term                         { $$ = BUILD($1.text, @$, $2, NULL); }
    | term REWRITES term                { $$ = BUILD($2.text, @$, $1, $3); }
    | term UNLESS term                  { $$ = BUILD($2.text, @$, $1, $3); }
    | term AFTER term                   { $$ = BUILD($2.text, @$, $1, $3); }
    | term IFCONS term                  { $$ = BUILD($2.text, @$, $1, $3); }
    | term IF term                      { $$ = BUILD($2.text, @$, $1, $3); }
    | term BY term                      { $$ = BUILD($2.text, @$, $1, $3); }
    | term CAUSES term                  { $$ = BUILD($2.text, @$, $1, $3); }
    | LAW term                          { $$ = BUILD($1.text, @$, $2, NULL); }
    | term ':' term                     { $$ = BUILD(":", @$, $1, $3); }
    | term ',' term                     { $$ = parser_comma(parser, @$, $1, $3); }
    ;

/* What may be an argument without brackets. */
formula
    : primary
    | UNPROVABLE formula                { $$ = BUILD("not", @$, $2, NULL); }
    | formula EQUIVALENT formula        { $$ = BUILD($2.text, @$, $1, $3); }
    | formula IMPLIES formula           { $$ = parser_imply(parser, @$, $1, $3); }
    | formula OR formula                { $$ = parser_chain(parser, "++", @$, $1, $3); }
    | formula AND formula               { $$ = parser_chain(parser, "&", @$, $1, $3); }
    | NOT formula                       { $$ = BUILD("not", @$, $2, NULL); }
    | formula COMPARISON formula        { $$ = BUILD($2.text, @$, $1, $3); }
    | formula RANGE formula             { $$ = BUILD($2.text, @$, $1, $3); }
    | formula '+' formula               { $$ = BUILD("+", @$, $1, $3); }
    | formula '-' formula               { $$ = BUILD("-", @$, $1, $3); }
    | formula PRODUCT formula           { $$ = BUILD($2.text, @$, $1, $3); }
    | formula SUBSORT formula           { $$ = BUILD($2.text, @$, $1, $3); }
    | formula STAR                      { $$ = $2.text[0] == '*' ? BUILD(TERM_STAR, @$, $1, NULL)
                                              : BUILD("+", @$, $1, BUILD("unknown", @2, NULL, NULL)); }
    | ABS formula                       { $$ = BUILD($1.text, @$, $2, NULL); }
    | '~' formula %prec NEGATION        { $$ = BUILD("~", @$, $2, NULL); }
    | '{' in_braces '}'                 { $$ = parser_braces(parser, @$, NULL, $2, NULL); }
    | '{' in_braces BEFORE_UPPER_BOUND formula
                                        { $$ = parser_braces(parser, @$, NULL, $2, $4); }
    | formula AFTER_LOWER_BOUND in_braces '}'
                                        { $$ = parser_braces(parser, @$, $1, $3, NULL); }
    | formula AFTER_LOWER_BOUND in_braces BEFORE_UPPER_BOUND formula
                                        { $$ = parser_braces(parser, @$, $1, $3, $5); }
    | '-' formula %prec NEGATION        { $$ = $2->kind == TERM_NUMBER && !$2->bracketed
                                              ? term_number(parser->reader->pool, -$2->number, @$)
                                              : BUILD("-", @$, $2, NULL); }
    ;

primary
    : NAME                              { $$ = BUILD($1.text, @$, NULL, NULL); }
    | NUMBER                            { $$ = term_number(parser->reader->pool, $1.number, @$); }
    | PLACEHOLDER                       { $$ = term_number(parser->reader->pool, $1.number, @$);
                                          $$->kind = TERM_PLACEHOLDER; }
    | FUNCTOR '(' arguments ')'         { $$ = parser_rename(parser, $3, $1.text, @$); }
    | '(' term ')'                      { $$ = $2; $$->bracketed = true; $$->span = @$; }
    | '[' ']'                           { $$ = BUILD(TERM_LIST, @$, NULL, NULL); }
    | '[' arguments ']'                 { $$ = parser_rename(parser, $2, TERM_LIST, @$); }
    | '[' binders '|' term ']'          { $$ = parser_bind(parser, $2, $4, @$); }
    | AGGREGATE '[' arguments '|' term ']'
                                        { $$ = BUILD($1.text[0] == 'c' ? TERM_COUNT : TERM_SUM, @$, $3, $5); }
    ;

in_braces
    : term                              { $$ = BUILD(TERM_LIST, @$, BUILD(TERM_LIST, @$, NULL, NULL), $1); }
    | term '|' term                     { $$ = BUILD(TERM_LIST, @$, $1, $3); }
    ;

arguments
    : formula                           { $$ = BUILD(TERM_LIST, @$, $1, NULL); }
    | arguments ',' formula             { $$ = term_append(parser->reader->pool, $1, $3); }
    ;

binders
    : binder                            { $$ = BUILD(TERM_LIST, @$, $1, NULL); }
    | binders binder                    { $$ = term_append(parser->reader->pool, $1, $2); }
    ;

binder
    : BINDER primary                    { $$ = BUILD($1.text[0] == '/' ? TERM_FOR_ALL : TERM_FOR_SOME, @$, $2, NULL); }
    ;

%%

/* Dozens of operators may follow an operand, so the message names the closing tokens instead. */
static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser) {
    yysymbol_kind_t expected[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, expected, YYNTOKENS);
    bool fits[YYNTOKENS] = {false};
    for (int i = 0; i < count; i++)
        fits[expected[i]] = true;
    const char *wanted = "an operator or a full stop";
    for (int i = 0; i < count; i++) {
        const char *name = yysymbol_name(expected[i]);
        if (g_str_equal(name, "')'"))
            wanted = "an operator, ',' or ')'";
        else if (g_str_equal(name, "']'"))
            wanted = "an operator or ']'";
        else if (g_str_equal(name, "'|'"))
            wanted = "'|'";
    }
    if (fits[YYSYMBOL_BEFORE_UPPER_BOUND])
        wanted = "an operator or '}'";
    if (fits[YYSYMBOL_NAME])
        wanted = "a name, a number or a formula";
    else if (fits[YYSYMBOL_YYEOF])
        wanted = "an operator, ',' or the end of the line";
    parser_report_unexpected(parser, wanted);
    return 0;
}
