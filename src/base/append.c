#include "base/append.h"

enum { WORD = 8, LEAST_OF_NINE_DIGITS = 100000000 };

// The eight decimal digits, the first in the lowest byte. The number is cut into fours, twos and
// ones, with all parts divided at once: 10486 / 2^20 stands for 1/100, and 103 / 2^10 for 1/10.
static uint64_t spread_digits(uint32_t number) {
    uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007FU;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000FU;
    return tens | (twos - 10 * tens) << 8;
}

G_GNUC_NO_INLINE static void append_any_integer(GString *out, int64_t integer, int width,
                                                char padding) {
    char text[24];
    g_assert(width < (int)sizeof text);
    char *end = text + sizeof text;
    char *start = end;
    uint64_t rest = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
    do {
        *--start = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (integer < 0)
        *--start = '-';
    while (end - start < width)
        *--start = padding;
    append_bytes(out, start, (size_t)(end - start));
}

// Most integers fit in a word, which is stored whole even if fewer bytes count.
void append_integer(GString *out, int64_t integer, int width, char padding) {
    if (integer < 0 || integer >= LEAST_OF_NINE_DIGITS || width > WORD ||
        out->allocated_len - out->len <= 2 * (size_t)WORD) {
        append_any_integer(out, integer, width, padding);
        return;
    }
    uint64_t digits = spread_digits((uint32_t)integer);
    int zeros = integer == 0 ? WORD - 1 : __builtin_ctzll(digits) / CHAR_BIT;
    uint64_t text = GUINT64_TO_LE((digits | 0x3030303030303030U) >> zeros * CHAR_BIT);
    int length = WORD - zeros, padded = MAX(length, width);
    char *start = out->str + out->len;
    out->len += (size_t)padded;
    memset(start, padding, WORD);
    memcpy(start + padded - length, &text, WORD);
    start[padded] = '\0';
}
