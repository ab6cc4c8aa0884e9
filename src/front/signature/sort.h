// A sort is an ordered set of values.
#ifndef CPLUSC_FRONT_SIGNATURE_SORT_H
#define CPLUSC_FRONT_SIGNATURE_SORT_H

#include "front/syntax.h"

// The members of `step` and `astep` depend on a path's length.
typedef enum { STEPS_NONE, STEPS_OF_STATES, STEPS_OF_ACTIONS } Steps;

typedef struct {
    const char *name;
    Span span;
    GArray *members;
    GHashTable *positions; // NULL while the members are consecutive integers
    GHashTable *overlaps;  // by other sort: the cached sort_overlap, plus one; or NULL
    GPtrArray *families;   // of the members, if these are constants; else NULL
    Steps steps;
    bool is_open; // `:- open`: a run takes any name or integer for a member
    Pool *pool;
} Sort;

Sort *sort_new(Pool *pool, const char *name, Span span);
void sort_add(Sort *sort, Value value);
void sort_add_all(Sort *sort, const Sort *other);

static inline uint32_t sort_size(const Sort *sort) {
    return sort->members->len;
}
static inline Value sort_member(const Sort *sort, uint32_t position) {
    return AT(sort->members, Value, position);
}

// NO_INDEX if it is no member.
uint32_t sort_position(const Sort *sort, Value value);

static inline bool sort_has(const Sort *sort, Value value) {
    return sort_position(sort, value) != NO_INDEX;
}

// How many members the two have in common. The result is cached, so neither may grow afterwards.
uint32_t sort_overlap(const Sort *sort, const Sort *other);

static inline bool sort_equal(const Sort *sort, const Sort *other) {
    return sort_size(sort) == sort_size(other) && sort_overlap(sort, other) == sort_size(sort);
}

// Steps through every tuple of members, last position fastest. Returns false after the last.
bool sorts_next_tuple(const Sort *const *sorts, uint32_t count, uint32_t *positions);

// The number of tuples, or INT64_MAX if that is larger.
int64_t sorts_tuple_count(const Sort *const *sorts, uint32_t count);

#endif
