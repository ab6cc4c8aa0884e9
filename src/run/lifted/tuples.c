#include "run/lifted/tuples.h"

enum { FEWEST_SLOTS = 8 };
// How many slots ahead the memory is prefetched.
enum { AHEAD_IN_GROWING = 32, AHEAD_FOR_SLOT = 12, AHEAD_FOR_ITEM = 2 };

static void release(void *tuples) {
    g_free(((Tuples *)tuples)->slots);
}

void tuples_init(Pool *pool, Tuples *tuples, uint32_t width, size_t item_size) {
    g_assert(item_size >= sizeof(Tuple) && item_size % sizeof(Value) == 0);
    *tuples = (Tuples){.width = width,
                       .item_size = width * sizeof(Value) + item_size,
                       .mask = FEWEST_SLOTS - 1,
                       .slots = g_new0(Tuple *, FEWEST_SLOTS),
                       .pool = pool};
    pool_adopt(pool, tuples, release);
}

// Each chain is split in place, so that only the new half of the slots is fresh memory.
void tuples_grow(Tuples *tuples) {
    size_t half = tuples->mask + 1;
    tuples->slots = g_renew(Tuple *, tuples->slots, 2 * half);
    tuples->mask += half;
    for (size_t slot = 0; slot < half; slot++) {
        Tuple *item = g_steal_pointer(&tuples->slots[slot]);
        tuples->slots[half + slot] = NULL;
        __builtin_prefetch(tuples->slots[MIN(slot + AHEAD_IN_GROWING, half - 1)]);
        for (Tuple *next = NULL; item; item = next) {
            next = item->next;
            tuples_chain(tuples, item);
        }
    }
}

// A table that is filling up is likely to get the neighbouring keys next.
Tuple *tuples_allocate(Tuples *tuples, uint64_t hash) {
    __builtin_prefetch(&tuples->slots[(hash + AHEAD_FOR_SLOT) & tuples->mask]);
    __builtin_prefetch(tuples->slots[(hash + AHEAD_FOR_ITEM) & tuples->mask]);
    return (Tuple *)((Value *)pool_alloc(tuples->pool, 1, tuples->item_size) + tuples->width);
}

void *tuples_add(Tuples *tuples, const Value *key) {
    return tuples_insert(tuples, key, tuples->width, tuple_hash(key, tuples->width));
}

// The slots shrink, so that the next clearing costs no more than what was added since.
void tuples_clear(Tuples *tuples) {
    for (size_t slot = 0; tuples->count > 0; slot++) {
        while (tuples->slots[slot])
            tuples_remove(tuples, tuples->slots[slot]);
    }
    if (tuples->mask >= FEWEST_SLOTS)
        tuples->slots = g_renew(Tuple *, tuples->slots, FEWEST_SLOTS);
    tuples->mask = FEWEST_SLOTS - 1;
}

void *tuples_next(const Tuples *tuples, const void *item) {
    const Tuple *last = item;
    if (last && last->next)
        return last->next;
    for (size_t slot = last ? (last->hash & tuples->mask) + 1 : 0; slot <= tuples->mask; slot++) {
        if (tuples->slots[slot])
            return tuples->slots[slot];
    }
    return NULL;
}
