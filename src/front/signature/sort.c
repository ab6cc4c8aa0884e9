#include "front/signature/sort.h"

enum { SMALLEST_CACHED = 64 };

Sort *sort_new(Pool *pool, const char *name, Span span) {
    return POOL_INIT(pool, Sort, .name = name, .span = span,
                     .members = pool_array(pool, sizeof(Value)), .pool = pool);
}

static uint32_t range_count(const Sort *sort) {
    return sort->ranges ? sort->ranges->len : 0;
}

static uint64_t range_size(WideRange range) {
    return range.high < range.low ? 0 : (uint64_t)(range.high - range.low) + 1;
}

static bool range_has(WideRange range, Value value) {
    return value_is_integer(value) && value_integer(value) >= range.low &&
           value_integer(value) <= range.high;
}

Value sort_member_in_ranges(const Sort *sort, uint32_t position) {
    uint64_t rest = position - sort->members->len;
    FOR_INDEX (i, range_count(sort)) {
        WideRange range = AT(sort->ranges, WideRange, i);
        if (rest < range_size(range))
            return value_of_integer(range.low + (int64_t)rest);
        rest -= range_size(range);
    }
    g_assert_not_reached();
}

static uint32_t listed_position(const Sort *sort, Value value) {
    if (sort->positions)
        return index_map_get(sort->positions, (uint64_t)value);
    if (sort->members->len == 0 || !value_is_integer(value))
        return NO_INDEX;
    int64_t offset = value_integer(value) - value_integer(sort_member(sort, 0));
    return offset >= 0 && offset < sort->members->len ? (uint32_t)offset : NO_INDEX;
}

uint32_t sort_position(const Sort *sort, Value value) {
    uint64_t before = sort->members->len;
    FOR_INDEX (i, range_count(sort)) {
        WideRange range = AT(sort->ranges, WideRange, i);
        if (range_has(range, value))
            return (uint32_t)MIN(before + (uint64_t)(value_integer(value) - range.low),
                                 NO_INDEX - 1);
        before += range_size(range);
    }
    return listed_position(sort, value);
}

static bool is_declared(const Sort *sort, Value value) {
    return sort_position(sort, value) != NO_INDEX;
}

bool sort_has(const Sort *sort, Value value) {
    bool could_be_new = sort->is_open && (value_is_integer(value) || value > VALUE_OVERFLOW);
    if (could_be_new &&
        !(sort->open_part->reserved && is_declared(sort->open_part->reserved, value)))
        return true;
    return is_declared(sort, value);
}

int sort_compare(const Values *values, const Sort *sort, Value left, Value right) {
    int order = compare_indices(&(uint32_t){sort_position(sort, left)},
                                &(uint32_t){sort_position(sort, right)});
    return order ? order : value_compare(values, left, right);
}

void sort_add(Sort *sort, Value value) {
    if (is_declared(sort, value))
        return;
    uint32_t listed = sort->members->len;
    bool consecutive =
        value_is_integer(value) && (listed == 0 || value == sort_member(sort, listed - 1) + 2);
    if (!consecutive && !sort->positions) {
        sort->positions = pool_table(sort->pool, NULL, NULL);
        FOR_INDEX (position, listed)
            index_map_set(sort->positions, (uint64_t)sort_member(sort, position), position);
    }
    g_array_append_val(sort->members, value);
    sort->size++;
    if (sort->positions)
        index_map_set(sort->positions, (uint64_t)value, listed);
}

void sort_add_range(Sort *sort, WideRange range) {
    sort->ranges = sort->ranges ? sort->ranges : pool_array(sort->pool, sizeof(WideRange));
    for (uint32_t i = sort->ranges->len; i-- > 0;) {
        WideRange known = AT(sort->ranges, WideRange, i);
        if (known.high < range.low || range.high < known.low)
            continue;
        range = (WideRange){MIN(range.low, known.low), MAX(range.high, known.high)};
        sort->size -= range_size(known);
        g_array_remove_index(sort->ranges, i);
    }
    g_array_append_val(sort->ranges, range);
    // The listed members are added again, so that those in the range are not there twice.
    g_autoptr(GArray) listed = g_array_copy(sort->members);
    sort->size += range_size(range) - listed->len;
    sort->members->len = 0;
    sort->positions = NULL;
    FOR_INDEX (i, listed->len)
        sort_add(sort, AT(listed, Value, i));
}

void sort_add_declared(Sort *sort, const Sort *other) {
    FOR_INDEX (i, range_count(other))
        sort_add_range(sort, AT(other->ranges, WideRange, i));
    FOR_INDEX (position, other->members->len)
        sort_add(sort, sort_member(other, position));
}

void sort_add_all(Sort *sort, const Sort *other) {
    sort_add_declared(sort, other);
    sort->is_open |= other->is_open;
    sort->open_part = sort->open_part ? sort->open_part : other->open_part;
}

static uint64_t count_common(const Sort *sort, const Sort *other) {
    uint64_t common = 0;
    FOR_INDEX (position, sort->members->len)
        common += is_declared(other, sort_member(sort, position));
    FOR_INDEX (i, range_count(sort)) {
        WideRange own = AT(sort->ranges, WideRange, i);
        FOR_INDEX (position, other->members->len)
            common += range_has(own, sort_member(other, position));
        FOR_INDEX (j, range_count(other)) {
            WideRange range = AT(other->ranges, WideRange, j);
            common += range_size((WideRange){MAX(own.low, range.low), MIN(own.high, range.high)});
        }
    }
    return common;
}

// This is called for each use of a variable, so the results for large sorts are cached.
static uint64_t overlap(const Sort *sort, const Sort *other) {
    if (sort == other)
        return sort->size;
    if (sort->size > other->size)
        return overlap(other, sort);
    if (sort->size < SMALLEST_CACHED || sort->pool != other->pool)
        return count_common(sort, other);
    if (!sort->overlaps)
        ((Sort *)sort)->overlaps = pool_table(sort->pool, NULL, NULL);
    uint64_t known = GPOINTER_TO_SIZE(g_hash_table_lookup(sort->overlaps, other));
    if (!known) {
        known = count_common(sort, other) + 1;
        g_hash_table_insert(sort->overlaps, (Sort *)other, GSIZE_TO_POINTER(known));
    }
    return known - 1;
}

bool sort_includes(const Sort *sort, const Sort *part) {
    return (!part->is_open || part->open_part == sort->open_part) &&
           overlap(sort, part) == part->size;
}

bool sorts_may_meet(const Sort *sort, const Sort *other) {
    return sort->is_open || other->is_open || overlap(sort, other) > 0;
}

void sorts_tuple_at(const Sort *const *sorts, uint32_t count, int64_t index, Value *members) {
    for (; count-- > 0; index /= sort_size(sorts[count]))
        members[count] = sort_member(sorts[count], (uint32_t)(index % sort_size(sorts[count])));
    g_assert(index == 0);
}

int64_t sorts_tuple_count(const Sort *const *sorts, uint32_t count) {
    int64_t product = 1;
    FOR_INDEX (i, count) {
        if (__builtin_mul_overflow(product, (int64_t)sort_size(sorts[i]), &product))
            product = INT64_MAX;
    }
    return product;
}
