#include "lsp/lexemes.h"

const char *word_end(const char *text) {
    for (;;) {
        while (g_ascii_isalnum(*text) || *text == '_')
            text++;
        gunichar character = *text & 0x80 ? g_utf8_get_char_validated(text, -1) : 0;
        if (!g_unichar_validate(character) ||
            !(g_unichar_isalnum(character) || g_unichar_ismark(character)))
            return text;
        text = g_utf8_next_char(text);
    }
}

// `text` itself if no comment starts there.
static const char *comment_end(const char *text) {
    if (*text == '%')
        return text + strcspn(text, "\r\n");
    if (text[0] != '/' || text[1] != '*')
        return text;
    const char *close = strstr(text + 2, "*/");
    return close ? close + 2 : text + strlen(text);
}

// Appends the name. A quote that is left open ends with its line.
static const char *quoted_end(const char *text, GString *name) {
    char quote = *text++;
    for (; *text && *text != '\n' && *text != '\r'; text++) {
        bool escapes = quote == '\'' &&
                       (*text == '\'' ? text[1] == '\''
                                      : *text == '\\' && (text[1] == '\'' || text[1] == '\\'));
        if (*text == quote && !escapes)
            return text + 1;
        text += escapes;
        g_string_append_c(name, *text);
    }
    return text;
}

// Only the operators that must not be taken for their parts.
static const char *mark_end(const char *text) {
    static const char *const marks[] = {"->>", "<->", "::", ":-", "->", "..", "+=", "-="};
    FOR_INDEX (i, G_N_ELEMENTS(marks)) {
        if (*text == *marks[i] && strncmp(text, marks[i], strlen(marks[i])) == 0)
            return text + strlen(marks[i]);
    }
    return text + 1;
}

GArray *lexemes_of(Pool *pool, const Source *source, GArray *comments) {
    GArray *lexemes = pool_array(pool, sizeof(Lexeme));
    g_autoptr(GString) name = g_string_new(NULL);
    bool starts_line = true;
    for (uint32_t start = 0, end = 0; start < source->length; start = end) {
        const char *text = source->text + start;
        const char *after = comment_end(text);
        if (after > text)
            APPEND(comments, Span, source, start, (uint32_t)(after - source->text), NULL);
        if (after > text || g_ascii_isspace(*text)) {
            starts_line |= *text == '\n' || *text == '\r';
            end = start + (uint32_t)MAX(after - text, 1);
            continue;
        }
        after = word_end(text);
        LexemeKind kind = *text == '\'' || *text == '"' ? LEXEME_QUOTED
                          : after == text               ? LEXEME_MARK
                          : g_ascii_isdigit(*text)      ? LEXEME_NUMBER
                                                        : LEXEME_WORD;
        g_string_truncate(name, 0);
        if (kind == LEXEME_MARK)
            after = mark_end(text);
        if (kind == LEXEME_QUOTED)
            after = quoted_end(text, name);
        else
            g_string_append_len(name, text, after - text);
        end = (uint32_t)(after - source->text);
        APPEND(lexemes, Lexeme, kind,
               memcpy(POOL_MANY(pool, char, name->len + 1), name->str, name->len), start, end,
               starts_line);
        starts_line = false;
    }
    return lexemes;
}
