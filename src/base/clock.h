// Clock time: seconds since 1970-01-01T00:00:00Z, from and to text.
#ifndef CPLUSC_BASE_CLOCK_H
#define CPLUSC_BASE_CLOCK_H

#include "base/pool.h"

typedef struct {
    int64_t seconds;
    uint32_t nanoseconds;
} Instant;

// Whether the text starts as an ISO 8601 date does, with four digits, a dash and a digit.
bool clock_starts(const char *text);

// Reads an ISO 8601 date, and any time of day and offset after it. Returns the length of that; 0 if
// it is malformed or there is no such date.
size_t clock_read(const char *text, Instant *instant);

// Reads all of `text` by a format of strptime, in which %f is the digits of a fraction.
bool clock_read_as(const char *text, const char *format, Instant *instant);

// Appends ISO 8601 in UTC if `on_clock`, and otherwise the integer, padded on the left to `width`.
void time_print(GString *out, int64_t time, bool on_clock, int width);
const char *time_text(Pool *pool, int64_t time, bool on_clock);

#endif
