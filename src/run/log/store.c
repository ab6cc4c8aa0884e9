#include "run/log/store.h"

struct RowStore {
    Pool *pool;
    StoredRow *first, *last;
    size_t size;
    bool is_out_of_order;
};

RowStore *store_new(Pool *pool) {
    return POOL_INIT(pool, RowStore, .pool = pool);
}

size_t store_size(const RowStore *store) {
    return store->size;
}

const StoredRow *store_take(RowStore *store) {
    g_assert(store->size > 0);
    const StoredRow *row = store->first;
    store->first = row->next;
    store->size--;
    __builtin_prefetch(row->next);
    return row;
}

static void append(RowStore *store, StoredRow *row) {
    *(store->size++ > 0 ? &store->last->next : &store->first) = row;
    store->last = row;
    row->next = NULL;
}

StoredRow *store_add(RowStore *store, const StoredRow *row, uint32_t count) {
    StoredRow *copy = pool_alloc(store->pool, 1, sizeof(StoredRow) + count * sizeof(Value));
    *copy = *row;
    store->is_out_of_order |= store->size > 0 && row_is_earlier(row, store->last);
    append(store, copy);
    return copy;
}

static int compare_rows(gconstpointer left, gconstpointer right) {
    const StoredRow *first = *(const StoredRow *const *)left;
    const StoredRow *second = *(const StoredRow *const *)right;
    return row_is_earlier(first, second) ? -1 : row_is_earlier(second, first);
}

// GLib's sort is stable.
void store_sort(RowStore *store) {
    if (!store->is_out_of_order)
        return;
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    while (store->size > 0)
        list_add(rows, store_take(store));
    g_ptr_array_sort(rows, compare_rows);
    FOR_EACH (StoredRow, row, rows)
        append(store, row);
}
