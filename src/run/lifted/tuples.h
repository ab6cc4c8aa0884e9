// A hash table keyed by tuples of values. An item is a struct that starts with a Tuple, and its key
// follows it in memory. Every step looks up several, so lookups are inline and items are reused.
#ifndef CPLUSC_RUN_LIFTED_TUPLES_H
#define CPLUSC_RUN_LIFTED_TUPLES_H

#include "front/syntax.h"

typedef struct Tuple {
    struct Tuple *next;
    uint64_t hash;
} Tuple;

typedef struct {
    uint32_t width;
    size_t item_size;
    size_t count, mask;
    Tuple **slots;
    Tuple *spare;
    Pool *items;
} Tuples;

void tuples_init(Pool *pool, Tuples *tuples, uint32_t width, size_t item_size);

static inline Value *tuple_key(const Tuples *tuples, const void *item) {
    return (Value *)((const char *)item + tuples->item_size);
}

// Keys that differ only in the lowest bits of their last value get neighbouring slots, as names
// and numbers often come in sequence.
static inline uint64_t tuple_hash(const Value *key, uint32_t width) {
    enum { NEIGHBOUR_BITS = 6 };
    uint64_t hash = 0, last = 0;
    FOR_INDEX (i, width) {
        hash = (hash + (hash >> 32) + last) * 0x9E3779B97F4A7C15U;
        last = (uint64_t)key[i];
    }
    hash = (hash + (hash >> 32) + (last >> NEIGHBOUR_BITS)) * 0x9E3779B97F4A7C15U;
    return (hash ^ (hash >> 32)) + (last >> 1);
}

// NULL if there is none.
static inline void *tuples_find(const Tuples *tuples, const Value *key) {
    uint64_t hash = tuple_hash(key, tuples->width);
    for (Tuple *item = tuples->slots[hash & tuples->mask]; item; item = item->next) {
        bool same = item->hash == hash;
        for (uint32_t i = 0; same && i < tuples->width; i++)
            same = tuple_key(tuples, item)[i] == key[i];
        if (same)
            return item;
    }
    return NULL;
}

// The key must be new. The caller fills in the rest of the item.
void *tuples_add(Tuples *tuples, const Value *key);
void tuples_remove(Tuples *tuples, void *item);
void tuples_clear(Tuples *tuples);

// The item after `item`, or with NULL the first, in no useful order.
void *tuples_next(const Tuples *tuples, const void *item);

#endif
