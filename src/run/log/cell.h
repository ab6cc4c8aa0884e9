// What the text of a cell means: a number, an object of a sort, or a time.
#ifndef CPLUSC_RUN_LOG_CELL_H
#define CPLUSC_RUN_LOG_CELL_H

#include "base/clock.h"
#include "run/log/row.h"

// Whether the cell is a number; if so, gives that times `factor`.
bool cell_number(const Cell *cell, int64_t factor, long double *number);

// The common case: a natural number as it would be printed, so that its text is not lost. Else -1.
static inline int64_t cell_natural(const Cell *cell) {
    enum { MOST_DIGITS = 18 };
    if (cell->length - 1 >= MOST_DIGITS || (cell->text[0] == '0' && cell->length > 1))
        return -1;
    int64_t number = 0;
    for (const char *at = cell->text; at < cell->text + cell->length; at++) {
        unsigned digit = (unsigned char)*at - (unsigned)'0';
        if (digit > 9)
            return -1;
        number = 10 * number + digit;
    }
    return number;
}

enum { CACHED_NAMES = 32 };

// Reads one column as members of one sort.
typedef struct {
    const Cell *cell;
    const LogOperand *operand;
    const Sort *sort;
    int64_t low, high; // natural numbers that are all members
    struct {
        const char *text;
        size_t length;
        Value value;
    } names[CACHED_NAMES]; // declared members that have been met
} CellReader;

void cell_reader_init(CellReader *reader, const Row *row, const LogOperand *operand,
                      const Sort *sort);

// The rest return false after refusing the row.
bool cell_is_text(Row *row, uint32_t column);
bool cell_time(Row *row, Instant *time, bool *on_clock);
bool cell_read_any(CellReader *reader, Row *row, Value *value);

static inline bool cell_read(CellReader *reader, Row *row, Value *value) {
    int64_t number = cell_natural(reader->cell);
    *value = value_of_integer(number);
    return (number >= reader->low && number <= reader->high) || cell_read_any(reader, row, value);
}

#endif
