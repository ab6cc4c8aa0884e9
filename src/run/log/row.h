// The row that is being read: the cells of the mapping's columns, and its errors.
#ifndef CPLUSC_RUN_LOG_ROW_H
#define CPLUSC_RUN_LOG_ROW_H

#include "run/replay.h"

enum { LONGEST_CELL = 4096 };

typedef struct {
    const char *text; // ends with a zero byte; in `room`, or in the reader's copy of the line
    size_t length;    // above LONGEST_CELL, the text is cut short
    bool was_given;   // in any row so far
    char room[LONGEST_CELL + 1];
} Cell;

typedef struct Row Row;
struct Row {
    Run *run;
    const LogMapping *mapping;
    const char *file;
    int64_t line;            // on which it starts
    Cell *cells, *cells_end; // by the mapping's column
    // A reader counts each row in the run, and calls this if it is well formed.
    void (*take)(Row *row);
};

// The reader of one format. Both functions stop when the run does.
typedef struct RowReader RowReader;
struct RowReader {
    void (*feed)(RowReader *reader, const char *bytes, size_t length);
    void (*end)(RowReader *reader);
    // The line that it has reached.
    int64_t (*line)(const RowReader *reader);
};

RowReader *csv_reader_new(Row *row);
RowReader *jsonl_reader_new(Row *row);
RowReader *xes_reader_new(Row *row);

static inline void cell_refer(Cell *cell, const char *text, size_t length) {
    cell->text = text;
    cell->length = length;
    cell->was_given = true;
}

static inline void cell_set(Cell *cell, const char *text, size_t length) {
    size_t kept = MIN(length, LONGEST_CELL);
    memcpy(cell->room, text, kept);
    cell->room[kept] = '\0';
    cell_refer(cell, cell->room, length);
}

static inline void row_clear(Row *row) {
    for (Cell *cell = row->cells; cell < row->cells_end; cell++) {
        cell->length = 0;
        cell->text = "";
    }
}

static inline const LogColumn *row_column(const Row *row, uint32_t column) {
    return &AT(row->mapping->columns, LogColumn, column);
}

// A place on the row's line. The log's own text is not kept, so `excerpt` stands for it.
Span row_place(const Row *row, Pool *pool, const char *excerpt);
// Such as `Case='c1', Step='Pay'`.
const char *row_cells(const Row *row, Pool *pool);
// The cell in quotes, clipped if long.
const char *cell_quote(const Cell *cell, Pool *pool);

// Reports a bad row, and shows `excerpt`, or with NULL the cells. Returns false.
bool row_refuse(Row *row, const char *excerpt, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Reports a fault after which nothing more can be read.
void row_abandon(Row *row, const char *excerpt, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Whether `amount` is within the limit. If not, abandons the log.
bool row_allows(Row *row, Limit limit, size_t amount, const char *complaint);

#endif
