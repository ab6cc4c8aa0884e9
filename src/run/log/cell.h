// What the text of a cell means: a number, an object of a sort, or a time.
#ifndef CPLUSC_RUN_LOG_CELL_H
#define CPLUSC_RUN_LOG_CELL_H

#include "base/clock.h"
#include "run/log/row.h"

// Whether the cell is a number; if so, gives that times `factor`.
bool cell_number(const Cell *cell, int64_t factor, long double *number);

// These three return false after refusing the row.
bool cell_is_text(Row *row, uint32_t column);
bool cell_value(Row *row, const LogOperand *operand, const Sort *sort, Value *value);
bool cell_time(Row *row, Instant *time, bool *on_clock);

#endif
