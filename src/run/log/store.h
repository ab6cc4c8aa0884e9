// The rows of a file, kept until all are read and then given back in the order of their times.
#ifndef CPLUSC_RUN_LOG_STORE_H
#define CPLUSC_RUN_LOG_STORE_H

#include "front/syntax.h"

typedef struct StoredRow {
    int64_t time;
    uint32_t nanoseconds;
    uint32_t rule;
    int64_t line;
    struct StoredRow *next;
    Value cells[];
} StoredRow;

static inline bool row_is_earlier(const StoredRow *row, const StoredRow *other) {
    return row->time != other->time ? row->time < other->time
                                    : row->nanoseconds < other->nanoseconds;
}

typedef struct RowStore RowStore;

RowStore *store_new(Pool *pool);
// Returns the copy, which has room for `count` cells.
StoredRow *store_add(RowStore *store, const StoredRow *row, uint32_t count);
// Rows with equal times stay in the order in which they were added.
void store_sort(RowStore *store);
// How many rows have not been taken.
size_t store_size(const RowStore *store);
const StoredRow *store_take(RowStore *store);

#endif
