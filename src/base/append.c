#include "base/append.h"

void append_integer(GString *out, int64_t integer, int width, char padding) {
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
