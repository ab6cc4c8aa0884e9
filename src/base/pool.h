// Memory pools, and shorthands for GLib's arrays.
//
// Ownership rule: what lives as long as a spec, a query or a narrative line is allocated from that
// thing's pool and freed with it. Everything else is freed by the function that made it.
#ifndef CPLUSC_BASE_POOL_H
#define CPLUSC_BASE_POOL_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct Pool Pool;

Pool *pool_new(void);
void pool_free(Pool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

// Hands `object` to the pool, and returns it.
void *pool_adopt(Pool *pool, void *object, GDestroyNotify destroy);
GArray *pool_adopt_array(Pool *pool, GArray *array);
GBytes *pool_adopt_bytes(Pool *pool, GBytes *bytes);
// The memory is zeroed.
void *pool_alloc(Pool *pool, size_t count, size_t size);
char *pool_printf(Pool *pool, const char *format, ...) G_GNUC_PRINTF(2, 3);
GArray *pool_array(Pool *pool, size_t element_size);
GPtrArray *pool_list(Pool *pool);
GString *pool_text(Pool *pool);
GHashTable *pool_table(Pool *pool, GHashFunc hash, GEqualFunc equal);

#define POOL_NEW(pool, Type) ((Type *)pool_alloc(pool, 1, sizeof(Type)))
// A new object with these initialisers, as in POOL_INIT(pool, Edge, .from = 1, .to = 2).
#define POOL_INIT(pool, Type, ...)                                                                 \
    ((Type *)memcpy(POOL_NEW(pool, Type), &(Type){__VA_ARGS__}, sizeof(Type)))
#define POOL_COPY(pool, object)                                                                    \
    memcpy(pool_alloc(pool, 1, sizeof *(object)), object, sizeof *(object))
#define POOL_MANY(pool, Type, count) ((Type *)pool_alloc(pool, count, sizeof(Type)))

#define ARRAY_OF(Type) g_array_new(FALSE, TRUE, sizeof(Type))
#define AT(array, Type, index) g_array_index(array, Type, index)
// Appends an element with these initialisers, as in APPEND(edges, Edge, .from = 1, .to = 2).
#define APPEND(array, Type, ...) g_array_append_vals(array, &(Type){__VA_ARGS__}, 1)

// The same without a call, for an array in an inner loop. `*room` is a
// length that it has had.
#define REFILL(array, room, Type, ...)                                                             \
    (*(Type *)array_extend(array, room, sizeof(Type)) = (Type){__VA_ARGS__})

enum { MOST_RESERVED = 1024 };

static inline void *array_extend(GArray *array, uint32_t *room, size_t element_size) {
    uint32_t position = array->len;
    if (G_UNLIKELY(position >= *room))
        g_array_set_size(array, *room = position + 1 + MIN(position, MOST_RESERVED));
    array->len = position + 1;
    return array->data + position * element_size;
}

// `count` is evaluated before each iteration, so the loop may append to what it counts.
#define FOR_INDEX(index, count) for (uint32_t index = 0; (index) < (count); (index)++)

// Visits the items of a GPtrArray, none of which may be NULL.
#define FOR_EACH(Type, item, list)                                                                 \
    for (Type *item = NULL, **item##_at = (Type **)(list)->pdata;                                  \
         item##_at && item##_at < (Type **)(list)->pdata + (list)->len && (item = *item##_at);     \
         item##_at++)

// Visits the elements of a GArray by address, or by value. The array must not grow meanwhile.
#define FOR_ELEMENT(Type, item, array)                                                             \
    for (Type *item = (Type *)(array)->data; item && item < (Type *)(array)->data + (array)->len;  \
         item++)
#define FOR_VALUE(Type, item, array)                                                               \
    for (Type item = {0}, *item##_at = (Type *)(array)->data;                                      \
         item##_at && item##_at < (Type *)(array)->data + (array)->len &&                          \
         (item = *item##_at, true);                                                                \
         item##_at++)

// Visits the keys of a GHashTable. The iterator is named after the key, as in `name_at`.
#define FOR_KEY(Type, key, table)                                                                  \
    for (GHashTableIter key##_at,                                                                  \
         *key##_once = (g_hash_table_iter_init(&key##_at, table), &key##_at);                      \
         key##_once; key##_once = NULL)                                                            \
        for (Type *key = NULL; g_hash_table_iter_next(&key##_at, (gpointer *)&key, NULL);)

static inline void list_add(GPtrArray *list, const void *item) {
    g_ptr_array_add(list, (void *)item);
}

// An index that refers to nothing.
#define NO_INDEX UINT32_MAX

int compare_indices(gconstpointer left, gconstpointer right);
// A hash table from integers to indices. A missing key gives NO_INDEX.
static inline uint32_t index_map_get(GHashTable *map, uint64_t key) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(map, GSIZE_TO_POINTER(key))) - 1;
}
static inline void index_map_set(GHashTable *map, uint64_t key, uint32_t index) {
    g_hash_table_insert(map, GSIZE_TO_POINTER(key), GUINT_TO_POINTER(index + 1));
}

static inline GArray *indices_new(void) {
    return ARRAY_OF(uint32_t);
}
static inline void indices_add(GArray *indices, uint32_t index) {
    g_array_append_val(indices, index);
}
static inline uint32_t indices_at(const GArray *indices, uint32_t position) {
    return AT(indices, uint32_t, position);
}

// For sorting an array of strings.
static inline int compare_strings(gconstpointer left, gconstpointer right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

#endif
