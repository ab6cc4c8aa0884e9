#include "front/signature/sort.h"

enum { SMALLEST_CACHED = 64 };

Sort *sort_new(Pool *pool, const char *name, Span span) {
    return POOL_INIT(pool, Sort, .name = name, .span = span,
                     .members = pool_array(pool, sizeof(Value)), .pool = pool);
}

uint32_t sort_position(const Sort *sort, Value value) {
    if (sort->positions)
        return GPOINTER_TO_UINT(g_hash_table_lookup(sort->positions, GSIZE_TO_POINTER(value))) - 1;
    if (sort_size(sort) == 0 || !value_is_integer(value))
        return NO_INDEX;
    int64_t offset = value_integer(value) - value_integer(sort_member(sort, 0));
    return offset >= 0 && offset < sort_size(sort) ? (uint32_t)offset : NO_INDEX;
}

static void index_member(Sort *sort, uint32_t position) {
    g_hash_table_insert(sort->positions, GSIZE_TO_POINTER(sort_member(sort, position)),
                        GUINT_TO_POINTER(position + 1));
}

void sort_add(Sort *sort, Value value) {
    if (sort_has(sort, value))
        return;
    uint32_t size = sort_size(sort);
    bool consecutive =
        value_is_integer(value) && (size == 0 || value == sort_member(sort, size - 1) + 2);
    if (!consecutive && !sort->positions) {
        sort->positions = pool_table(sort->pool, NULL, NULL);
        FOR_INDEX (position, size)
            index_member(sort, position);
    }
    g_array_append_val(sort->members, value);
    if (sort->positions)
        index_member(sort, size);
}

void sort_add_all(Sort *sort, const Sort *other) {
    FOR_INDEX (position, sort_size(other))
        sort_add(sort, sort_member(other, position));
}

static uint32_t count_common(const Sort *sort, const Sort *other) {
    uint32_t common = 0;
    FOR_INDEX (position, sort_size(sort))
        common += sort_has(other, sort_member(sort, position));
    return common;
}

// This is called for each use of a variable, so the results for large sorts are cached.
uint32_t sort_overlap(const Sort *sort, const Sort *other) {
    if (sort == other)
        return sort_size(sort);
    if (sort_size(sort) > sort_size(other))
        return sort_overlap(other, sort);
    if (sort_size(sort) < SMALLEST_CACHED || sort->pool != other->pool)
        return count_common(sort, other);
    if (!sort->overlaps)
        ((Sort *)sort)->overlaps = pool_table(sort->pool, NULL, NULL);
    uint32_t known = GPOINTER_TO_UINT(g_hash_table_lookup(sort->overlaps, other));
    if (!known) {
        known = count_common(sort, other) + 1;
        g_hash_table_insert(sort->overlaps, (Sort *)other, GUINT_TO_POINTER(known));
    }
    return known - 1;
}

bool sorts_next_tuple(const Sort *const *sorts, uint32_t count, uint32_t *positions) {
    while (count-- > 0) {
        if (++positions[count] < sort_size(sorts[count]))
            return true;
        positions[count] = 0;
    }
    return false;
}

int64_t sorts_tuple_count(const Sort *const *sorts, uint32_t count) {
    int64_t product = 1;
    FOR_INDEX (i, count) {
        if (__builtin_mul_overflow(product, (int64_t)sort_size(sorts[i]), &product))
            product = INT64_MAX;
    }
    return product;
}
