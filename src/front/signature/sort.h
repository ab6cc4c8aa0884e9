// A sort is an ordered set of values. One that is read for the lifted stepper may also have wide
// ranges, which are kept by their ends, and may be open.
#ifndef CPLUSC_FRONT_SIGNATURE_SORT_H
#define CPLUSC_FRONT_SIGNATURE_SORT_H

#include "front/syntax.h"

// The members of `step` and `astep` depend on a path's length.
typedef enum { STEPS_NONE, STEPS_OF_STATES, STEPS_OF_ACTIONS } Steps;

typedef struct {
    int64_t low, high;
} WideRange;

typedef struct Sort Sort;
struct Sort {
    const char *name;
    Span span;
    GArray *members;       // those outside `ranges`, which come first
    GHashTable *positions; // NULL while the members are consecutive integers
    GArray *ranges;        // of WideRange, disjoint; or NULL
    uint64_t size;         // of the declared members
    GHashTable *overlaps;  // by other sort: the cached overlap, plus one; or NULL
    GPtrArray *families;   // of the members, if these are constants; else NULL
    Steps steps;
    bool is_open;          // it also has any name or integer that is not `reserved`
    const Sort *open_part; // the sort that `:- open` names: this one, or a subsort
    Sort *reserved;        // of an open part: the declared members of its supersorts; or NULL
    uint32_t stand_ins;    // the members that take the place of undeclared ones in a proof
    Pool *pool;
};

Sort *sort_new(Pool *pool, const char *name, Span span);
void sort_add(Sort *sort, Value value);
void sort_add_range(Sort *sort, WideRange range);
void sort_add_declared(Sort *sort, const Sort *other);
// The sort becomes open if the other is.
void sort_add_all(Sort *sort, const Sort *other);

// Counts the declared members, and saturates.
static inline uint32_t sort_size(const Sort *sort) {
    return (uint32_t)MIN(sort->size, NO_INDEX - 1);
}

Value sort_member_in_ranges(const Sort *sort, uint32_t position);
static inline Value sort_member(const Sort *sort, uint32_t position) {
    return position < sort->members->len ? AT(sort->members, Value, position)
                                         : sort_member_in_ranges(sort, position);
}

// NO_INDEX if it is no declared member.
uint32_t sort_position(const Sort *sort, Value value);
bool sort_has(const Sort *sort, Value value);

// Declared members come first, in their order; then the others, as by value_compare.
int sort_compare(const Values *values, const Sort *sort, Value left, Value right);

// These cache their results, so neither sort may grow afterwards.
bool sort_includes(const Sort *sort, const Sort *part);
bool sorts_may_meet(const Sort *sort, const Sort *other);

static inline bool sort_equal(const Sort *sort, const Sort *other) {
    return sort->size == other->size && sort->open_part == other->open_part &&
           sort_includes(sort, other);
}

// Writes the tuple of members with this index. The last position varies fastest.
void sorts_tuple_at(const Sort *const *sorts, uint32_t count, int64_t index, Value *members);

// The number of tuples, or INT64_MAX if that is larger.
int64_t sorts_tuple_count(const Sort *const *sorts, uint32_t count);

#endif
