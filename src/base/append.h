// Appending to a GString, for reports that have a line for each event. GLib's own functions and
// printf took most of the time of such a run.
#ifndef CPLUSC_BASE_APPEND_H
#define CPLUSC_BASE_APPEND_H

#include "base/pool.h"

static inline GString *append_bytes(GString *out, const char *bytes, size_t length) {
    if (out->len + length >= out->allocated_len)
        return g_string_append_len(out, bytes, (gssize)length);
    memcpy(out->str + out->len, bytes, length);
    out->len += length;
    out->str[out->len] = '\0';
    return out;
}

static inline GString *append_text(GString *out, const char *text) {
    return append_bytes(out, text, strlen(text));
}

static inline void append_spaces(GString *out, size_t count) {
    static const char spaces[] = "                ";
    for (; count >= sizeof spaces; count -= sizeof spaces - 1)
        append_text(out, spaces);
    append_bytes(out, spaces, count);
}

// Padded on the left to `width`.
void append_integer(GString *out, int64_t integer, int width, char padding);

#endif
