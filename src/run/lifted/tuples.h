// A hash table keyed by tuples of values. An item is a struct that starts with a Tuple, and its key
// precedes it in memory. Every step looks up several, so lookups are inline and items are reused.
#ifndef CPLUSC_RUN_LIFTED_TUPLES_H
#define CPLUSC_RUN_LIFTED_TUPLES_H

#include "front/syntax.h"

typedef struct Tuple {
    struct Tuple *next;
    uint64_t hash;
} Tuple;

typedef struct {
    uint32_t width;
    size_t item_size; // with its key
    size_t count, mask;
    Tuple **slots;
    Tuple *spare;
    Pool *pool;
} Tuples;

void tuples_init(Pool *pool, Tuples *tuples, uint32_t width, size_t item_size);

static inline Value *tuple_key(const Tuples *tuples, const void *item) {
    return (Value *)item - tuples->width;
}

// Keys that differ only in the lowest bits of their last value get neighbouring slots, as names
// and numbers often come in sequence.
static inline uint64_t tuple_hash(const Value *key, uint32_t width) {
    enum { NEIGHBOUR_BITS = 6 };
    uint64_t hash = 0, last = width > 0 ? (uint64_t)key[width - 1] : 0;
    for (uint32_t i = 1; i < width; i++)
        hash = (hash + (hash >> 32) + (uint64_t)key[i - 1]) * 0x9E3779B97F4A7C15U;
    hash = (hash + (hash >> 32) + (last >> NEIGHBOUR_BITS)) * 0x9E3779B97F4A7C15U;
    return (hash ^ (hash >> 32)) + (last >> 1);
}

// This and tuples_insert are given the width, so that a caller can make it a constant.
static inline void *tuples_search(const Tuples *tuples, const Value *key, uint32_t width,
                                  uint64_t hash) {
    for (Tuple *item = tuples->slots[hash & tuples->mask]; item; item = item->next) {
        uint32_t same = 0;
        while (same < width && ((const Value *)item - width)[same] == key[same])
            same++;
        if (same == width)
            return item;
    }
    return NULL;
}

// NULL if there is none.
static inline void *tuples_find(const Tuples *tuples, const Value *key) {
    return tuples_search(tuples, key, tuples->width, tuple_hash(key, tuples->width));
}

void tuples_grow(Tuples *tuples);
Tuple *tuples_allocate(Tuples *tuples, uint64_t hash);

static inline void tuples_chain(Tuples *tuples, Tuple *item) {
    Tuple **slot = &tuples->slots[item->hash & tuples->mask];
    item->next = *slot;
    *slot = item;
}

// The key must be new. The rest of the item is zero, or as it was when an item was removed.
static inline void *tuples_insert(Tuples *tuples, const Value *key, uint32_t width, uint64_t hash) {
    if (tuples->count++ > tuples->mask / 2)
        tuples_grow(tuples);
    Tuple *item = tuples->spare;
    if (item)
        tuples->spare = item->next;
    else
        item = tuples_allocate(tuples, hash);
    FOR_INDEX (i, width)
        ((Value *)item - width)[i] = key[i];
    item->hash = hash;
    tuples_chain(tuples, item);
    return item;
}

void *tuples_add(Tuples *tuples, const Value *key);

static inline void tuples_remove(Tuples *tuples, void *item) {
    Tuple *removed = item;
    Tuple **place = &tuples->slots[removed->hash & tuples->mask];
    while (*place != removed)
        place = &(*place)->next;
    *place = removed->next;
    removed->next = tuples->spare;
    tuples->spare = removed;
    tuples->count--;
}

void tuples_clear(Tuples *tuples);

// The item after `item`, or with NULL the first, in no useful order.
void *tuples_next(const Tuples *tuples, const void *item);

#endif
