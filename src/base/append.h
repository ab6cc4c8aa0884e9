// Appending to a GString, for reports that have a line for each event. GLib's own functions and
// printf took most of the time of such a run.
#ifndef CPLUSC_BASE_APPEND_H
#define CPLUSC_BASE_APPEND_H

#include "base/pool.h"

// Makes the string longer by `length` bytes, and returns those for the caller to fill.
static inline char *append_room(GString *out, size_t length) {
    size_t start = out->len;
    if (G_UNLIKELY(start + length >= out->allocated_len))
        return g_string_set_size(out, start + length)->str + start;
    char *room = out->str + start;
    out->len = start + length;
    room[length] = '\0';
    return room;
}

// Most pieces are a few bytes, for which two moves that overlap are faster than a call.
static inline void copy_bytes(char *to, const char *from, size_t length) {
    if (length >= 8 && length <= 16) {
        memcpy(to, from, 8);
        memcpy(to + length - 8, from + length - 8, 8);
    } else if (length >= 4 && length < 8) {
        memcpy(to, from, 4);
        memcpy(to + length - 4, from + length - 4, 4);
    } else {
        memcpy(to, from, length);
    }
}

static inline GString *append_bytes(GString *out, const char *bytes, size_t length) {
    copy_bytes(append_room(out, length), bytes, length);
    return out;
}

static inline GString *append_byte(GString *out, char byte) {
    *append_room(out, 1) = byte;
    return out;
}

static inline GString *append_text(GString *out, const char *text) {
    return append_bytes(out, text, strlen(text));
}

static inline void append_spaces(GString *out, size_t count) {
    memset(append_room(out, count), ' ', count);
}

// Padded on the left to `width`.
void append_integer(GString *out, int64_t integer, int width, char padding);

#endif
