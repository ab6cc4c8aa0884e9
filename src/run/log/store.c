#include "run/log/store.h"

enum { BLOCK = 1 << 18 };

struct RowStore {
    Pool *pool;
    GPtrArray *rows;
    char *free; // in the latest block
    size_t room;
    bool is_out_of_order;
};

RowStore *store_new(Pool *pool) {
    return POOL_INIT(pool, RowStore, .pool = pool, .rows = pool_list(pool));
}

size_t store_size(const RowStore *store) {
    return store->rows->len;
}

const StoredRow *store_row(const RowStore *store, size_t position) {
    return store->rows->pdata[position];
}

StoredRow *store_add(RowStore *store, const StoredRow *row, uint32_t count) {
    size_t size = sizeof(StoredRow) + count * sizeof(Value);
    if (size > store->room) {
        store->room = MAX(size, BLOCK);
        store->free = pool_adopt(store->pool, g_malloc(store->room), g_free);
    }
    StoredRow *copy = (StoredRow *)store->free;
    store->free += size;
    store->room -= size;
    *copy = *row;

    store->is_out_of_order |=
        store->rows->len > 0 && row_is_earlier(row, store_row(store, store->rows->len - 1));
    list_add(store->rows, copy);
    return copy;
}

static int compare_rows(gconstpointer left, gconstpointer right) {
    const StoredRow *first = *(const StoredRow *const *)left;
    const StoredRow *second = *(const StoredRow *const *)right;
    return row_is_earlier(first, second) ? -1 : row_is_earlier(second, first);
}

// GLib's sort is stable.
void store_sort(RowStore *store) {
    if (store->is_out_of_order)
        g_ptr_array_sort(store->rows, compare_rows);
}
