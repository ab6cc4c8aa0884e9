// A statement joins its words with operators and brackets, while prose has words side by side. A
// line that is not prose is a statement if it has a keyword, or if it starts as a statement does
// and names one of the spec's constants.
#include "run/narrative/title.h"

#include "base/spelling.h"
#include "front/signature.h"

const char *const statement_keywords[] = {"initially", "observe", "expect", "why", "which", NULL};

// The other words that stand beside a name without an operator.
static const char *const connecting_words[] = {"executable", "nonexecutable", "mod", "not", NULL};

typedef struct {
    const char *text;
    bool follows_word; // only spaces come between it and the word before
    bool has_arguments;
} Word;

static bool is_letter(char byte) {
    return g_ascii_isalpha(byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_letter(text[length]) || g_ascii_isdigit(text[length]))
        length++;
    return length;
}

// Numbers and a comment are left out.
static GArray *split_words(Pool *pool, const char *text) {
    GArray *words = pool_array(pool, sizeof(Word));
    for (bool after_word = false; *text && *text != '%';) {
        size_t length = word_length(text);
        if (is_letter(*text)) {
            Word word = {pool_adopt(pool, g_strndup(text, length), g_free), after_word,
                         text[length] == '('};
            g_array_append_val(words, word);
        }
        after_word = is_letter(*text) || (after_word && g_ascii_isspace(*text));
        text += MAX(length, 1);
    }
    return words;
}

const char *mistyped_keyword(const char *text) {
    g_autofree char *word = g_ascii_strdown(text, (gssize)word_length(text));
    return nearest_word(word, statement_keywords);
}

// Ended by NULL.
static const char *const *constant_names(Pool *pool, const Signature *signature) {
    GPtrArray *names = pool_list(pool);
    FOR_EACH (const Family, family, signature->families)
        list_add(names, family->name);
    list_add(names, "true");
    list_add(names, NULL);
    return (const char *const *)names->pdata;
}

static bool is_prose(const GArray *words, uint32_t first, const char *const *constants) {
    for (uint32_t i = first + 1; i < words->len; i++) {
        const char *left = AT(words, Word, i - 1).text;
        Word right = AT(words, Word, i);
        // Two constants side by side have only lost their comma.
        if (right.follows_word && !right.has_arguments && !nearest_word(left, connecting_words) &&
            !g_strv_contains(connecting_words, right.text) &&
            !(g_strv_contains(constants, left) && g_strv_contains(constants, right.text)))
            return true;
    }
    return false;
}

bool is_title(const Signature *signature, const char *line, bool stamped) {
    g_autoptr(Pool) scratch = pool_new();
    const GArray *words = split_words(scratch, line);
    if (words->len == 0)
        return true;
    const char *const *constants = constant_names(scratch, signature);
    const char *first = AT(words, Word, 0).text;
    if (g_strv_contains(statement_keywords, first))
        return !g_str_equal(first, "initially") && is_prose(words, 1, constants);
    bool is_capitalised = g_ascii_isupper(*first);
    bool is_near_keyword = mistyped_keyword(first) != NULL;
    if (is_capitalised && !is_near_keyword && !stamped && !AT(words, Word, 0).has_arguments)
        return true;
    // In `assert on`, the first word stands where a keyword would.
    bool has_keyword = is_near_keyword || (!stamped && words->len > 1 &&
                                           g_strv_contains(constants, AT(words, Word, 1).text));
    if (is_prose(words, has_keyword, constants))
        return true;
    // Titles are capitalised, and many an English word is near to some name.
    bool allows_slips = stamped || !is_capitalised;
    FOR_INDEX (i, words->len) {
        Word word = AT(words, Word, i);
        if (g_strv_contains(constants, word.text) ||
            (allows_slips && (word.has_arguments || nearest_word(word.text, constants))))
            return false;
    }
    return true;
}
