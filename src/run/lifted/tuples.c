#include "run/lifted/tuples.h"

enum { FEWEST_SLOTS = 8 };

static void release(void *data) {
    Tuples *tuples = data;
    pool_free(tuples->items);
    g_free(tuples->slots);
}

void tuples_init(Pool *pool, Tuples *tuples, uint32_t width, size_t item_size) {
    g_assert(item_size >= sizeof(Tuple) && item_size % sizeof(Value) == 0);
    *tuples = (Tuples){.width = width,
                       .item_size = item_size,
                       .mask = FEWEST_SLOTS - 1,
                       .slots = g_new0(Tuple *, FEWEST_SLOTS),
                       .items = pool_new()};
    pool_adopt(pool, tuples, release);
}

static void chain(Tuples *tuples, Tuple *item) {
    Tuple **slot = &tuples->slots[item->hash & tuples->mask];
    item->next = *slot;
    *slot = item;
}

static void resize(Tuples *tuples, size_t slots) {
    g_autofree Tuple **old = tuples->slots;
    size_t old_slots = tuples->mask + 1;
    tuples->slots = g_new0(Tuple *, slots);
    tuples->mask = slots - 1;
    for (size_t slot = 0; slot < old_slots; slot++) {
        for (Tuple *item = old[slot], *next = NULL; item; item = next) {
            next = item->next;
            chain(tuples, item);
        }
    }
}

void *tuples_add(Tuples *tuples, const Value *key) {
    if (tuples->count++ > tuples->mask / 2)
        resize(tuples, 2 * (tuples->mask + 1));
    Tuple *item = tuples->spare;
    if (item)
        tuples->spare = item->next;
    else
        item = pool_alloc(tuples->items, 1, tuples->item_size + tuples->width * sizeof(Value));
    FOR_INDEX (i, tuples->width)
        tuple_key(tuples, item)[i] = key[i];
    item->hash = tuple_hash(key, tuples->width);
    chain(tuples, item);
    return item;
}

void tuples_remove(Tuples *tuples, void *item) {
    Tuple *removed = item;
    Tuple **place = &tuples->slots[removed->hash & tuples->mask];
    while (*place != removed)
        place = &(*place)->next;
    *place = removed->next;
    removed->next = tuples->spare;
    tuples->spare = removed;
    tuples->count--;
}

// The slots shrink, so that the next clearing costs no more than what was added since.
void tuples_clear(Tuples *tuples) {
    for (size_t slot = 0; tuples->count > 0; slot++) {
        while (tuples->slots[slot])
            tuples_remove(tuples, tuples->slots[slot]);
    }
    if (tuples->mask >= FEWEST_SLOTS)
        resize(tuples, FEWEST_SLOTS);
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
