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

%x COMMENT ASP FOREIGN

space    [ \t\r\n\f\v]|\xC2\xA0
wide     \xC2[\x80-\x9F\xA1-\xBF]|[\xC3-\xF4][\x80-\xBF]{1,3}
letter   [A-Za-z_]|{wide}
digit    [0-9]
begin    (":-"{space}*)?"#"?"begin_"|":-"{space}*"begin"[ \t]+
end      (":-"{space}*)?"#"?"end_"|":-"{space}*"end"[ \t]+

%%

{space}+                     ;
"%"[^\r\n]*                  ;
"/*"                         BEGIN(COMMENT); yyextra->comment_start = yyextra->scanned.span;
<COMMENT>"*/"                BEGIN(INITIAL);
<COMMENT>[^*]+|"*"           ;
<COMMENT><<EOF>>             { yyextra->scanned.span = yyextra->comment_start;
                               FAIL("this comment is never closed", "expected '*/'");
                               BEGIN(INITIAL); }

{begin}"asp"([ \t]*".")?     BEGIN(ASP); yyextra->comment_start = yyextra->scanned.span;
<ASP>{end}"asp"([ \t]*".")?  BEGIN(INITIAL); parser_end_asp(yyextra);
<ASP><<EOF>>                 { yyextra->scanned.span = yyextra->comment_start;
                               FAIL("this block of ASP is never closed", "expected ':- end_asp.'");
                               BEGIN(INITIAL); }
{begin}"f2lp"                { FAIL("F2LP blocks are not supported", NULL); BEGIN(FOREIGN); }
{begin}"lua"|"#script"       { FAIL("Lua blocks are not supported", NULL); BEGIN(FOREIGN); }
{begin}"python"|"#script"{space}*"(python)" { FAIL("Python blocks are not supported", NULL); BEGIN(FOREIGN); }
<FOREIGN>({end}("f2lp"|"lua"|"python")|"#end")"."? { BEGIN(INITIAL); yyextra->failed = false; }
<ASP,FOREIGN>.|\n            ;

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
"!="                         WORD(COMPARISON);
"!"                          { FAIL("expected '-' for \"not\"", NULL); WORD('-'); }
"||"                         { FAIL("expected '++' for \"or\"", NULL); WORD(OR); }
"@"{letter}({letter}|{digit})* { FAIL("calls to Lua are not supported", NULL); WORD(NAME); }
".."                         WORD(RANGE);
"*"|"/"|"//"                 WORD(PRODUCT);
"**"                         { FAIL("'**' is not supported", "write the product out"); WORD(PRODUCT); }
">>"|"<<"                    WORD(SUBSORT);
"^"                          WORD(STAR);
"/\\"|"\\/"                  WORD(BINDER);
[-+,;:|()\[\]{}~]            WORD(yytext[0]);
.                            return parser_take_name(yyextra, yytext);

%%
