/* Cuts text into tokens. Every word is a NAME here: tokens.c decides from its neighbours whether it
   is an operator, so that no word is reserved. */

%option reentrant noyywrap nounput noinput nodefault never-interactive 8bit warn
%option prefix="cplus_" extra-type="Parser *"

%top{
#include "front/syntax/parser.h"
#include "grammar.h"
}

%{
#define YY_DECL int scan_token(void *yyscanner)
#define YY_USER_ACTION parser_advance(yyextra, yyleng);
#define WORD(kind) return parser_take_word(yyextra, kind, yytext)
#define KEEP_FIRST(count) (parser_retreat(yyextra, yyleng - (count))); yyless(count)
#define ONLY_IN(wanted, kind, otherwise) \
    if (yyextra->dialect == (wanted)) WORD(kind); \
    KEEP_FIRST(1); \
    WORD(otherwise)
#define FAIL(message, hint) parser_fail(yyextra, message, hint)
%}

%x COMMENT FOREIGN

space    [ \t\r\n\f\v]|\xC2\xA0
wide     \xC2[\x80-\x9F\xA1-\xBF]|[\xC3-\xF4][\x80-\xBF]{1,3}
letter   [A-Za-z_]|{wide}
digit    [0-9]

%%

{space}+                     ;
"%"[^\r\n]*                  ;
"/*"                         BEGIN(COMMENT); yyextra->comment_start = yyextra->scanned.span;
<COMMENT>"*/"                BEGIN(INITIAL);
<COMMENT>[^*]+|"*"           ;
<COMMENT><<EOF>>             { yyextra->scanned.span = yyextra->comment_start;
                               FAIL("this comment is never closed", "expected '*/'");
                               BEGIN(INITIAL); }

(":-"{space}*)?"#"?"begin_asp" { FAIL("begin_asp blocks (raw ASP) are not supported", NULL); BEGIN(FOREIGN); }
(":-"{space}*)?"#"?"begin_lua"|"#script" { FAIL("Lua blocks are not supported", NULL); BEGIN(FOREIGN); }
(":-"{space}*)?"#"?"begin_python" { FAIL("Python blocks are not supported", NULL); BEGIN(FOREIGN); }
<FOREIGN>("#"?("end_asp"|"end_lua"|"end_python")|"#end")"."? { BEGIN(INITIAL); yyextra->failed = false; }
<FOREIGN>.|\n                ;

{letter}({letter}|{digit})*  return parser_take_name(yyextra, yytext);
'([^'\\\r\n\0]|''|\\[^\r\n\0])*' |
\"[^"\r\n\0]*\"              return parser_take_quoted(yyextra, yytext);
['"]                         { FAIL("this quote is not closed on its line", NULL); WORD(NAME); }
{digit}+                     return parser_take_number(yyextra, NUMBER, yytext);
{digit}+"."{digit}+          { FAIL("expected an integer", "there are no decimal fractions"); WORD(NAME); }
"#"[ \t]*{digit}+            return parser_take_number(yyextra, PLACEHOLDER, yytext + 1);

"."                          WORD(FULL_STOP);
"."/[A-Za-z_0-9]             { FAIL("expected white space after the full stop", "a file name needs quotes");
                               WORD('.'); }
":-"                         { uint32_t start = yyextra->scanned.span.start;
                               bool opens_line = start == 0 || yyextra->rest.source->text[start - 1] == '\n';
                               if (yyextra->scanned.kind == FULL_STOP || opens_line
                                   || yyextra->scanned.kind == 0 || yyextra->dialect == DIALECT_KNOWLEDGE)
                                   WORD(NECK);
                               KEEP_FIRST(1);
                               WORD(':'); }
"<-"                         { ONLY_IN(DIALECT_DEONTIC, RULE, COMPARISON); }
"+="                         { ONLY_IN(DIALECT_MU, RULE, '+'); }
"-="                         { ONLY_IN(DIALECT_MU, RULE, '-'); }
"<="|"=>"                    WORD(RULE);
"::"                         WORD(DECLARES);
"->"                         WORD(REWRITES);
"\\+"                        WORD(UNPROVABLE);
"<->"                        WORD(EQUIVALENT);
"->>"                        WORD(IMPLIES);
"++"                         WORD(OR);
"&"|"&&"                     WORD(AND);
"="|"\\="|"<>"|"<"|">"|"=<"|">="|"@<"|"@>"|"@=<"|"@>="|"=="|"\\=="|"=:="|"=\\=" WORD(COMPARISON);
"!="                         { FAIL("expected '\\=' for \"not equal\"", NULL); WORD(COMPARISON); }
"~"|"!"                      { FAIL("expected '-' for \"not\"", NULL); WORD('-'); }
"||"                         { FAIL("expected '++' for \"or\"", NULL); WORD(OR); }
"{"[^{}\r\n]*"}"             { FAIL("BC+ choices in braces are not supported", "expected 'default F' or 'exogenous c'");
                               WORD(NAME); }
"@"{letter}({letter}|{digit})* { FAIL("calls to Lua are not supported", NULL); WORD(NAME); }
".."                         WORD(RANGE);
"*"|"/"|"//"                 WORD(PRODUCT);
"**"                         { FAIL("'**' is not supported", "write the product out"); WORD(PRODUCT); }
">>"                         WORD(SUBSORT);
"/\\"|"\\/"                  WORD(BINDER);
[-+,;:|()\[\]]               WORD(yytext[0]);
.                            return parser_take_name(yyextra, yytext);

%%
