#include "lsp/outline.h"

#include "lsp/keywords.h"

// For a lexeme that opens a bracket.
typedef struct {
    uint32_t close; // 0 if it is never closed
    uint32_t commas;
} Bracket;

// The state at one lexeme of a statement.
typedef struct {
    Outline *outline;
    Section section;
    Bracket *brackets; // by lexeme
    uint32_t at, depth;
    bool is_knowledge, is_mu;
    bool starts_item;       // of a directive, or of a list of names in it
    bool after_operand;     // so a word may be an infix operator
    const char *key;        // of the clause; or "where" or "of", after that word; else ""
    uint32_t type_start;    // the lexeme after the item's `::` or `->`; 0 before that
    uint32_t first_mention; // of the item
} Cursor;

// Beyond the statement, it is an empty mark.
static const Lexeme *lexeme_at(const Cursor *cursor, uint32_t index) {
    static const Lexeme nothing = {.kind = LEXEME_MARK, .text = ""};
    return index >= cursor->section.first && index < cursor->section.end
               ? &AT(cursor->outline->lexemes, Lexeme, index)
               : &nothing;
}

static bool is_in(const Cursor *cursor, const char *directive) {
    return g_str_equal(cursor->section.directive, directive);
}

static bool is_in_declaration(const Cursor *cursor) {
    return is_in(cursor, "objects") || is_in(cursor, "constants") || is_in(cursor, "variables");
}

static void match_brackets(Cursor *cursor) {
    g_autoptr(GArray) open = indices_new();
    for (uint32_t i = cursor->section.first; i < cursor->section.end; i++) {
        const Lexeme *lexeme = lexeme_at(cursor, i);
        if (lexeme_is(lexeme, "(") || lexeme_is(lexeme, "["))
            indices_add(open, i);
        else if (lexeme_is(lexeme, "::"))
            open->len = 0;
        else if (open->len > 0 && lexeme_is(lexeme, ","))
            cursor->brackets[indices_at(open, open->len - 1)].commas++;
        else if (open->len > 0 && (lexeme_is(lexeme, ")") || lexeme_is(lexeme, "]")))
            cursor->brackets[indices_at(open, --open->len)].close = i;
    }
}

// The bracket of the arguments; NULL if the word has none.
static const Bracket *arguments_of(const Cursor *cursor) {
    const Lexeme *next = lexeme_at(cursor, cursor->at + 1);
    return lexeme_is(next, "(") && next->start == lexeme_at(cursor, cursor->at)->end
               ? &cursor->brackets[cursor->at + 1]
               : NULL;
}

static uint32_t last_of_term(const Cursor *cursor) {
    const Bracket *arguments = arguments_of(cursor);
    return arguments && arguments->close ? arguments->close : cursor->at;
}

static bool is_operator(const Cursor *cursor) {
    const Lexeme *word = lexeme_at(cursor, cursor->at);
    const Lexeme *next = lexeme_at(cursor, cursor->at + 1);
    if (word->kind != LEXEME_WORD)
        return false;
    if (cursor->after_operand ||
        (lexeme_is(word, "cause") && lexeme_is(lexeme_at(cursor, cursor->at - 1), "may")))
        return g_strv_contains(infix_keywords, word->text);
    if (lexeme_is(next, "["))
        return lexeme_is(word, "count") || lexeme_is(word, "sum");
    bool has_operand = next->kind == LEXEME_MARK
                           ? lexeme_is(next, "-") || (lexeme_is(next, "(") && !arguments_of(cursor))
                           : !g_strv_contains(infix_keywords, next->text);
    return has_operand && (lexeme_is(word, "not") || lexeme_is(word, "then") ||
                           g_strv_contains(law_keywords, word->text));
}

static MentionKind kind_in_declaration(const Cursor *cursor, const Lexeme *next) {
    if (cursor->starts_item && !cursor->type_start &&
        (lexeme_is(next, ",") || lexeme_is(next, "::")))
        return is_in(cursor, "objects")     ? MENTION_OBJECT
               : is_in(cursor, "constants") ? MENTION_CONSTANT
                                            : MENTION_VARIABLE;
    return cursor->depth == 0 && g_str_equal(cursor->key, "of") ? MENTION_IN_FORMULA
                                                                : MENTION_AS_SORT;
}

static MentionKind kind_of_mention(const Cursor *cursor) {
    const Lexeme *before = lexeme_at(cursor, cursor->at - 1);
    const Lexeme *next = lexeme_at(cursor, last_of_term(cursor) + 1);
    bool is_first = cursor->at == cursor->section.first;
    if (is_in_declaration(cursor))
        return kind_in_declaration(cursor, next);
    if (is_in(cursor, "sorts"))
        return before->kind == LEXEME_MARK || cursor->starts_item ? MENTION_SORT
                                                                  : MENTION_IN_FORMULA;
    if (is_in(cursor, "open"))
        return MENTION_AS_SORT;
    if (is_in(cursor, "include"))
        return MENTION_FILE;
    if (is_in(cursor, "log"))
        return MENTION_IN_LOG;
    if (is_in(cursor, "macros") && cursor->starts_item && !cursor->type_start &&
        lexeme_is(next, "->"))
        return MENTION_MACRO;
    if (g_str_equal(cursor->key, "label") && lexeme_is(before, "::"))
        return MENTION_LABEL;
    if (cursor->is_mu && is_first && (lexeme_is(next, "+=") || lexeme_is(next, "-=")))
        return MENTION_EQUATION;
    return lexeme_is(before, "unless") || (cursor->is_knowledge && is_first) ? MENTION_CONSTANT
                                                                             : MENTION_IN_FORMULA;
}

// A warning, a log's column or cell, or a word such as `initial` that only its clause has.
static bool is_other_word(const Cursor *cursor) {
    return is_in(cursor, "allow") || (is_in(cursor, "log") && *cursor->key) ||
           (lexeme_is(lexeme_at(cursor, cursor->at - 1), "::") &&
            (g_str_equal(cursor->key, "from") || g_str_equal(cursor->key, "expect")));
}

static void take_name(Cursor *cursor) {
    const Lexeme *word = lexeme_at(cursor, cursor->at);
    const Bracket *arguments = arguments_of(cursor);
    bool is_key = clause_keywords(cursor->section.directive) &&
                  lexeme_is(lexeme_at(cursor, cursor->at + 1), "::");
    bool is_operand = !is_key && !is_operator(cursor);
    if (is_key || (!is_operand && (lexeme_is(word, "where") || lexeme_is(word, "of"))))
        cursor->key = word->text;
    if (is_operand && !is_other_word(cursor))
        APPEND(cursor->outline->mentions, Mention, kind_of_mention(cursor), word->text,
               arguments ? arguments->commas + 1 : 0,
               (Span){cursor->outline->source, word->start, word->end, NULL},
               lexeme_at(cursor, last_of_term(cursor))->end, NO_SPAN);
    cursor->after_operand = is_operand;
    cursor->starts_item = false;
}

// Ends an item before the lexeme at the cursor, and gives its declarations their type.
static void end_item(Cursor *cursor) {
    GArray *mentions = cursor->outline->mentions;
    for (uint32_t i = cursor->first_mention; i < mentions->len; i++) {
        Mention *mention = &AT(mentions, Mention, i);
        if (mention_declares(mention) && cursor->type_start && cursor->type_start < cursor->at)
            mention->type =
                (Span){cursor->outline->source, lexeme_at(cursor, cursor->type_start)->start,
                       lexeme_at(cursor, cursor->at - 1)->end, NULL};
    }
    cursor->first_mention = mentions->len;
    cursor->type_start = cursor->depth = 0;
    cursor->key = "";
    cursor->starts_item = true;
    cursor->after_operand = false;
}

static void take_mark(Cursor *cursor) {
    const Lexeme *mark = lexeme_at(cursor, cursor->at);
    bool closes = lexeme_is(mark, ")") || lexeme_is(mark, "]");
    // A bracket that is never closed must not hide the items after it.
    cursor->depth += cursor->brackets[cursor->at].close != 0;
    cursor->depth -= closes && cursor->depth > 0;
    cursor->after_operand = closes || mark->kind == LEXEME_NUMBER;
    cursor->starts_item = cursor->depth == 0 && lexeme_is(mark, ",");
    if (lexeme_is(mark, ".") || (lexeme_is(mark, ";") && cursor->depth == 0))
        end_item(cursor);
    else if (!cursor->type_start && lexeme_is(mark, is_in(cursor, "macros") ? "->" : "::"))
        cursor->type_start = cursor->at + 1;
}

static void read_section(Cursor *cursor) {
    match_brackets(cursor);
    cursor->at = cursor->section.first + (*cursor->section.directive ? 2 : 0);
    for (end_item(cursor); cursor->at < cursor->section.end; cursor->at++) {
        const Lexeme *lexeme = lexeme_at(cursor, cursor->at);
        bool is_name = lexeme->kind == LEXEME_WORD || lexeme->kind == LEXEME_QUOTED;
        // The `;` before a declaration on a new line may not have been typed yet.
        if (is_name && lexeme->starts_line && cursor->type_start && is_in_declaration(cursor) &&
            (lexeme_is(lexeme_at(cursor, last_of_term(cursor) + 1), "::") ||
             (cursor->after_operand && !lexeme_is(lexeme, "of"))))
            end_item(cursor);
        (is_name ? take_name : take_mark)(cursor);
    }
    end_item(cursor);
}

// Whether the line that starts with this lexeme can only be a law.
static bool is_law(const Lexeme *first, const Lexeme *end) {
    for (const Lexeme *word = first; word + 1 < end && !word[1].starts_line; word++) {
        bool has_operand = word[1].kind == LEXEME_WORD || lexeme_is(word + 1, "-");
        if (has_operand && word->kind == LEXEME_WORD &&
            (word == first ? g_strv_contains(law_keywords, word->text) &&
                                 !g_strv_contains(infix_keywords, word[1].text)
                           : lexeme_is(word, "causes")))
            return true;
    }
    return false;
}

// A statement ends with its full stop. Until that is typed, it ends before a line that starts a
// directive; and a directive, other than one of macros, before a law.
static Section section_from(const Cursor *cursor, uint32_t first) {
    const GArray *all = cursor->outline->lexemes;
    const Lexeme *lexemes = (const Lexeme *)all->data;
    bool is_directive = lexeme_is(&lexemes[first], ":-") && first + 1 < all->len &&
                        lexemes[first + 1].kind == LEXEME_WORD;
    const char *directive = is_directive ? lexemes[first + 1].text : "";
    bool ends_at_law = is_directive && !g_str_equal(directive, "macros");
    uint32_t end = first + 1 + is_directive;
    for (; end < all->len && !lexeme_is(&lexemes[end - 1], "."); end++) {
        if (lexemes[end].starts_line && !cursor->is_knowledge &&
            (lexeme_is(&lexemes[end], ":-") ||
             (ends_at_law && is_law(&lexemes[end], lexemes + all->len))))
            break;
    }
    return (Section){directive,
                     {cursor->outline->source, lexemes[first].start, lexemes[end - 1].end, NULL},
                     first,
                     end};
}

const Outline *outline_new(Pool *pool, const Source *source) {
    Outline *outline = POOL_INIT(
        pool, Outline, .source = source, .sections = pool_array(pool, sizeof(Section)),
        .mentions = pool_array(pool, sizeof(Mention)), .comments = pool_array(pool, sizeof(Span)));
    outline->lexemes = lexemes_of(pool, source, outline->comments);
    g_autofree Bracket *brackets = g_new0(Bracket, outline->lexemes->len + 1);
    Cursor cursor = {.outline = outline,
                     .brackets = brackets,
                     .is_knowledge = g_str_has_suffix(source->name, ".kb"),
                     .is_mu = g_str_has_suffix(source->name, ".mu")};
    while (cursor.section.end < outline->lexemes->len) {
        cursor.section = section_from(&cursor, cursor.section.end);
        g_array_append_val(outline->sections, cursor.section);
        read_section(&cursor);
    }
    return outline;
}

const Mention *outline_mention_at(const Outline *outline, uint32_t offset) {
    FOR_ELEMENT (const Mention, mention, outline->mentions) {
        if (mention->span.start <= offset && offset <= mention->span.end)
            return mention;
    }
    return NULL;
}

const Lexeme *outline_lexeme_before(const Outline *outline, uint32_t offset) {
    const Lexeme *last = NULL;
    FOR_ELEMENT (const Lexeme, lexeme, outline->lexemes)
        last = lexeme->start < offset ? lexeme : last;
    return last;
}

const Section *outline_section_before(const Outline *outline, uint32_t offset) {
    const Section *last = NULL;
    FOR_ELEMENT (const Section, section, outline->sections)
        last = section->span.start < offset ? section : last;
    return last;
}
