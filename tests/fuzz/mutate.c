// Most changes of bytes only break the syntax. So every other change moves whole tokens, which
// more often gives an input that reaches the grounder and the engines.
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { LONGEST_RUN = 8 };

typedef struct {
    size_t start, end;
} Piece;

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
size_t LLVMFuzzerMutate(uint8_t *data, size_t length, size_t room);

static bool is_word(uint8_t byte) {
    return g_ascii_isalnum(byte) || byte == '_';
}

// Starts at a word, and takes so many words or single signs.
static Piece pick(GRand *random, const uint8_t *data, size_t length, int tokens) {
    size_t start = (size_t)g_rand_int_range(random, 0, (int)length);
    while (start > 0 && (!is_word(data[start]) || is_word(data[start - 1])))
        start--;
    size_t end = start;
    for (; tokens > 0 && end < length; tokens--) {
        bool in_word = is_word(data[end++]);
        while (in_word && end < length && is_word(data[end]))
            end++;
    }
    return (Piece){start, end};
}

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t length, size_t room, unsigned seed) {
    if (length == 0 || seed % 2 == 0)
        return LLVMFuzzerMutate(data, length, room);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    bool one_word = g_rand_boolean(random);
    Piece old = pick(random, data, length, one_word ? 1 : g_rand_int_range(random, 0, LONGEST_RUN));
    Piece fresh =
        pick(random, data, length, one_word ? 1 : g_rand_int_range(random, 0, LONGEST_RUN));
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)length);
    g_string_erase(text, (gssize)old.start, (gssize)(old.end - old.start));
    g_string_insert_len(text, (gssize)old.start, (const char *)data + fresh.start,
                        (gssize)(fresh.end - fresh.start));
    memcpy(data, text->str, MIN(text->len, room));
    return MIN(text->len, room);
}
