// The tokens between the scanner and the grammar, and the errors for unexpected ones. As in Prolog,
// a word is an operator only where an operator fits: infix after an operand, prefix before one. So
// `after` is an operator in `p after q`, and a name in `f(after)`.
#include "front/syntax/parser.h"

#include "front/syntax/foreign.h"

#include "grammar.h"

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
    {"ifcons", IFCONS},
    {"assuming", IFCONS},
    {"by", BY},
    {"causes", CAUSES},
    {"may", CAUSES},
    {"increments", CAUSES},
    {"decrements", CAUSES},
    {"is", COMPARISON},
    {"eq", COMPARISON},
    {"neq", COMPARISON},
    {"mod", PRODUCT},
    {"rem", PRODUCT},
};

// The tokens that only some languages have, and the names that their terms get.
static const struct {
    int kind;
    Feature feature;
    const char *typed, *meant;
} spellings[] = {
    {OR, FEATURE_BAR, "|", "++"},
    {IMPLIES, FEATURE_ARROW, "->", "->>"},
    {COMPARISON, FEATURE_AT_MOST, "<=", "=<"},
    {COMPARISON, FEATURE_AT_LEAST, "=>", ">="},
    {COMPARISON, FEATURE_EQ, "eq", "="},
    {COMPARISON, FEATURE_NEQ, "neq", "\\="},
    {COMPARISON, FEATURE_NEQ, "!=", "\\="},
    {SUBSORT, FEATURE_SUPERSORT, "<<", "<<"},
    {STAR, FEATURE_WIDER_SORT, "^", "^"},
    {ABS, FEATURE_BARE_ABS, "abs", "abs"},
    {'~', FEATURE_TILDE, "~", "~"},
    {IFCONS, FEATURE_IFCONS, "ifcons", "ifcons"},
    {IFCONS, FEATURE_IFCONS, "assuming", "ifcons"},
    {'{', FEATURE_BRACES, "{", "{"},
    {AFTER_LOWER_BOUND, FEATURE_BRACES, "{", "{"},
    {LAW, FEATURE_CAUSED, "caused", "caused"},
    {UNLESS, FEATURE_UNLESS, "unless", "unless"},
    {BY, FEATURE_CONTRIBUTION, "by", "by"},
    {AFTER, FEATURE_ATTRIBUTE, "of", "of"},
};

static const char *const law_words[] = {"caused",    "constraint", "always",        "default",
                                        "exogenous", "inertial",   "nonexecutable", "rigid",
                                        "possibly",  NULL};

const char *const directive_words[] = {
    "sorts",     "open",        "objects", "variables", "constants", "macros", "include",
    "initially", "fairness",    "query",   "property",  "monitor",   "show",   "hide",
    "allow",     "maxAdditive", "log",     "timer",     "norm",      NULL};

// These start a law in Cplus2ASP but not in CCalc, whose files may use them as names.
static const char *const bc_law_words[] = {"never", "impossible", NULL};

void parser_advance(Parser *parser, int length) {
    parser->scanned.span.start = parser->rest.start;
    parser->rest.start += (uint32_t)length;
    parser->scanned.span.end = parser->rest.start;
}

void parser_retreat(Parser *parser, int length) {
    g_assert(length >= 0 && (uint32_t)length <= parser->rest.start);
    parser->rest.start -= (uint32_t)length;
    parser->scanned.span.end = parser->rest.start;
}

void parser_fail(Parser *parser, const char *message, const char *hint) {
    report_error_with_hint(parser->reader->diagnostics, parser->scanned.span, hint, "%s", message);
    parser->failed = true;
}

void parser_end_asp(Parser *parser) {
    Span opening = parser->comment_start;
    Diagnostics *diagnostics = parser->reader->diagnostics;
    if (asp_only_hides((Span){opening.source, opening.end, parser->scanned.span.start, NULL}))
        diagnostics_deliver(diagnostics,
                            (Diagnostic){SEVERITY_NOTE, opening,
                                         .message = "this block of ASP only hides output, and is "
                                                    "passed over; ':- hide' hides constants"});
    else
        report_error(diagnostics, opening,
                     "begin_asp blocks (raw ASP) are not supported, unless they only '#hide'");
}

int parser_take_word(Parser *parser, int kind, const char *text) {
    // The length is limited because a macro or a sort can repeat a name millions of times.
    if (kind == NAME && !parser->failed && strlen(text) > LONGEST_NAME) {
        report_error(parser->reader->diagnostics, parser->scanned.span,
                     "this name is too long; expected at most %d bytes", LONGEST_NAME);
        parser->failed = true;
    }
    parser->scanned.text = values_name(parser->reader->values, text);
    parser->scanned.quoted = false;
    return kind;
}

static bool check_encoding(Parser *parser, const char *text) {
    if (!*text)
        parser_fail(parser, "found a zero byte",
                    "expected UTF-8 text (is the file saved as UTF-16?)");
    else if (!g_utf8_validate(text, -1, NULL))
        parser_fail(parser, "this is not UTF-8 text", "save the file as UTF-8");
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
        g_autofree char *message = g_strdup_printf("unexpected character '%.*s' (U+%04X)",
                                                   (int)(g_utf8_next_char(at) - at), at, character);
        parser_fail(parser, message,
                    character == '#' ? "a comment starts with '%'"
                                     : "expected a name, a number or an operator");
        break;
    }
    return parser_take_word(parser, NAME, text);
}

// The control character that name_print writes as `\x0A`; else 0.
static gunichar escaped_control(const char *text) {
    if (!g_str_has_prefix(text, "\\x") || !g_ascii_isxdigit(text[2]) || !g_ascii_isxdigit(text[3]))
        return 0;
    gunichar code = (gunichar)(16 * g_ascii_xdigit_value(text[2]) + g_ascii_xdigit_value(text[3]));
    return g_unichar_iscntrl(code) ? code : 0;
}

static void append_unquoted(GString *name, const char *text) {
    for (const char *at = text + 1; at[1]; at++) {
        if (text[0] == '\'' && escaped_control(at)) {
            g_string_append_unichar(name, escaped_control(at));
            at += strlen("x0A");
            continue;
        }
        at += text[0] == '\'' && (*at == '\'' || (*at == '\\' && strchr("'\\", at[1])));
        g_string_append_c(name, *at);
    }
}

int parser_take_quoted(Parser *parser, const char *text) {
    g_autoptr(GString) name = g_string_new(NULL);
    if (check_encoding(parser, text))
        append_unquoted(name, text);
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
        parser->failed = true;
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
           kind == STAR || kind == '}';
}

static bool starts_operand(int kind) {
    return kind == NAME || kind == NUMBER || kind == PLACEHOLDER || kind == '(' || kind == '[' ||
           kind == '-' || kind == UNPROVABLE || kind == '~' || kind == '{';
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
           ((!applied || parser->use->language->follows_cplus2asp) && at_start &&
            g_strv_contains(bc_law_words, word->text));
}

// Whether the lookahead starts an operand, and could not be an operator instead.
static bool operand_follows(const Parser *parser) {
    const Token *next = &parser->scanned;
    return starts_operand(next->kind) && next->kind != '-' && next->kind != '{' &&
           infix_kind(parser, next) == NAME;
}

// The token kind of a word that stands where the grammar expects an operand.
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
    if ((is_word(word, "count") || is_word(word, "sum")) && next->kind == '[')
        return AGGREGATE;
    if (applied)
        return FUNCTOR;
    if (is_word(word, "abs") && (operand_follows(parser) ||
                                 (next->kind == '-' && parser->use->language->follows_cplus2asp)))
        return ABS;
    return is_word(word, "then") &&
                   (parser->current.kind == ';' || parser->current.kind == DIRECTIVE)
               ? THEN
               : NAME;
}

// A macro's own arrow is the first of its item. CCalc has no other use for one.
static bool arrow_rewrites(const Parser *parser) {
    if (parser->dialect != DIALECT_SPEC || g_strcmp0(parser->directive, "include") == 0)
        return true;
    return g_strcmp0(parser->directive, "macros") == 0 &&
           (!parser->in_macro_result || !parser->use->language->follows_cplus2asp);
}

// In CCalc, `<=` and `=>` join the sides of a raw rule, which has none of the words of a law.
static bool may_be_raw_rule(const Parser *parser) {
    if (parser->dialect != DIALECT_SPEC)
        return true;
    return !parser->use->language->follows_cplus2asp && !parser->in_law &&
           (!parser->in_directive || g_strcmp0(parser->directive, "macros") == 0);
}

// The token kind of a symbol that has several uses.
static int symbol_kind(const Parser *parser, const Token *token, bool after_operand) {
    switch (token->kind) {
    case '|':
        return parser->next_bar == BAR_IS_OR && parser->dialect == DIALECT_SPEC ? OR : '|';
    case REWRITES:
        return arrow_rewrites(parser) ? REWRITES : IMPLIES;
    case RULE:
        return may_be_raw_rule(parser) ? RULE : COMPARISON;
    case '{':
        return after_operand ? AFTER_LOWER_BOUND : '{';
    case '}':
        return operand_follows(parser) ? BEFORE_UPPER_BOUND : '}';
    default:
        return token->kind;
    }
}

static void classify(Parser *parser, Token *token) {
    bool after_operand = ends_operand(parser->current.kind);
    token->kind = symbol_kind(parser, token, after_operand);
    if (is_word(token, "strong") && is_word(&parser->scanned, "noconcurrency")) {
        token->span.end = parser->scanned.span.end;
        token->text = "strong_noconcurrency";
        language_note(parser->use, FEATURE_STRONG, token->span);
        scan(parser);
    } else if (token->kind == NAME) {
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

// Notes what a token tells of the language of its file, and gives it CCalc's spelling.
static void respell(Parser *parser, Token *token) {
    LanguageUse *use = parser->use;
    if (token->kind == NAME || token->kind == FUNCTOR || token->kind == LAW) {
        use->has_plain_action |= g_str_equal(token->text, "action");
        use->has_exogenous |= g_str_has_prefix(token->text, "exogenous");
    }
    if (token->kind == BINDER && !parser->in_directive && use->is_spec_file)
        language_note(use, FEATURE_QUANTIFIER, token->span);
    use->seems_to_have_bare_law |=
        (token->kind == IF || token->kind == AFTER) && !parser->in_law && !parser->in_directive &&
        parser->open_brackets == 0 &&
        !(parser->first.text && g_str_has_suffix(parser->first.text, "noconcurrency"));
    FOR_INDEX (i, G_N_ELEMENTS(spellings)) {
        if (token->kind != spellings[i].kind || !g_str_equal(token->text, spellings[i].typed))
            continue;
        language_note(use, spellings[i].feature, token->span);
        token->text = spellings[i].meant;
    }
}

// Keeps what symbol_kind needs to know of the tokens so far.
static void track_context(Parser *parser, const Token *token) {
    int kind = token->kind;
    if (kind == BINDER || kind == AGGREGATE)
        parser->next_bar = BAR_ENDS_BINDERS;
    else if (kind == '{' || kind == AFTER_LOWER_BOUND)
        parser->next_bar = BAR_MAY_END_NAMES;
    else if (kind == '|' || kind == FULL_STOP ||
             (parser->next_bar == BAR_MAY_END_NAMES && kind != NAME && kind != ','))
        parser->next_bar = BAR_IS_OR;
    parser->open_brackets += kind == '(' || kind == '[';
    parser->open_brackets -= (kind == ')' || kind == ']') && parser->open_brackets > 0;
    parser->in_law |= kind == LAW || kind == CAUSES || kind == IF || kind == AFTER;
    parser->in_macro_result |= kind == REWRITES;
    parser->in_macro_result &= kind != FULL_STOP && (kind != ';' || parser->open_brackets > 0);
    parser->directive = kind == DIRECTIVE ? token->text : parser->directive;
    if (kind != FULL_STOP)
        return;
    parser->directive = NULL;
    parser->in_law = false;
    parser->open_brackets = 0;
}

int parser_next_token(Parser *parser, Token *token, Span *span) {
    if (parser->start_token) {
        int start_token = parser->start_token;
        parser->start_token = 0;
        *span = parser->rest;
        scan(parser);
        return start_token;
    }
    // There is no lookahead past a full stop: an error in the next statement's first token would be
    // charged to this statement.
    if (parser->current.kind == FULL_STOP)
        scan(parser);
    *token = parser->scanned;
    if (token->kind == CPLUS_EOF)
        token->span.start = token->span.end = parser->current.span.end;
    else if (token->kind != FULL_STOP)
        scan(parser);
    classify(parser, token);
    parser->first = parser->statement_start ? *token : parser->first;
    respell(parser, token);
    track_context(parser, token);
    parser->statement_start = token->kind == FULL_STOP;
    parser->in_directive |= token->kind == NECK;
    parser->before = parser->current;
    parser->current = *token;
    *span = token->span;
    return token->kind;
}

static bool is_temporal_word(const Token *token) {
    static const char *const words[] = {"AX", "EX", "AF", "EF", "AG", "EG", NULL};
    return token->kind == NAME && g_strv_contains(words, token->text);
}

static bool starts_line(const Parser *parser) {
    return span_position(parser->current.span).line > span_position(parser->before.span).line;
}

// A hint for an unexpected token that is a common mistake or the syntax of another language; else
// NULL.
static const char *likely_cause(const Parser *parser) {
    const Token *token = &parser->current;
    const Token *before = &parser->before;
    if (parser->dialect == DIALECT_SPEC && parser->first.kind == NAME &&
        g_strv_contains(directive_words, parser->first.text))
        return "a directive starts with ':-'";
    if (is_word(&parser->first, "observed"))
        return "'observed ... at' is for Cplus2ASP's online mode; put it in a query, or in a "
               "narrative for 'run'";
    if (is_word(token, "and"))
        return "write '&' for \"and\"";
    if (is_word(token, "or") || token->kind == '|')
        return "write '++' for \"or\"";
    if (token->kind == PRODUCT && g_str_equal(token->text, "//"))
        return "a comment starts with '%'";
    if (is_temporal_word(before))
        return "a temporal operator takes brackets, with no space before them, as in AG(EF(p))";
    if (is_word(token, "U") ||
        (token->kind == '[' && (is_word(before, "A") || is_word(before, "E"))))
        return "write AU(F,G) or EU(F,G) for \"until\", or U(F,G) in LTL";
    if (token->kind == '(' && before->kind == NAME && !starts_line(parser))
        return "write no space between a name and its arguments";
    if (token->kind == DECLARES && g_str_equal(token->text, "::") && parser->in_directive)
        return "write ';' between the items of a directive";
    if (!ends_operand(before->kind) || !(starts_operand(token->kind) || token->kind == FUNCTOR))
        return NULL;
    if (parser->in_directive)
        return "is a ';' missing between two items, or a full stop after the last?";
    return starts_line(parser) ? "is a full stop missing before it?" : NULL;
}

void parser_report_unexpected(Parser *parser, const char *expected) {
    if (parser->failed)
        return;
    parser->failed = true;
    g_autofree char *text = span_quote(parser->current.span);
    if (parser->current.kind == CPLUS_EOF)
        report_error(parser->reader->diagnostics, parser->current.span,
                     "expected %s, but the text ends here", expected);
    else
        report_error_with_hint(parser->reader->diagnostics, parser->current.span,
                               likely_cause(parser), "expected %s, found '%s'", expected, text);
}
