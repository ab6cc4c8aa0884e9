// Cuts text that arrives in pieces into whole lines, for the formats that are read by line.
#ifndef CPLUSC_RUN_LOG_LINES_H
#define CPLUSC_RUN_LOG_LINES_H

#include "run/log/row.h"

// A line ends with LF, CR or both. It is given with the first of those, which the last line may
// lack.
typedef struct LineReader LineReader;
struct LineReader {
    RowReader reader;
    Row *row;
    void (*take)(LineReader *lines, const char *text, size_t length);
    void (*finish)(LineReader *lines); // after the last line; may be NULL
    int64_t number;                    // of the line that is being read
    GString *unfinished;
    bool after_carriage_return;
};

// The caller sets `take` and `finish`.
void line_reader_init(LineReader *lines, Row *row);

// The start of a line, to show in an error.
const char *line_excerpt(Pool *pool, const char *text, size_t length);

#endif
