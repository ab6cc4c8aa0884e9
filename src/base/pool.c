// For MAP_ANONYMOUS and madvise.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
#include "base/pool.h"

#include <sys/mman.h>

typedef struct {
    void *object;
    GDestroyNotify destroy;
} Owned;

#ifndef __has_feature
#define __has_feature(feature) 0 // NOLINT(bugprone-reserved-identifier): Clang's own name
#endif

// Small objects are packed into blocks, except under AddressSanitizer, which must see their bounds.
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
enum { LARGEST_PACKED = 0 };
#else
enum { LARGEST_PACKED = 256 };
#endif
enum { FIRST_BLOCK = 512, LARGEST_BLOCK = 1 << 16, ALIGNMENT = sizeof(int64_t) };
// A pool that has grown large goes on in huge pages, each of which saves 511 page faults.
enum { LARGE_POOL = 1 << 19, HUGE_PAGE = 1 << 21 };

struct Pool {
    GArray *owned;
    char *spare; // the unused end of the latest block
    size_t spare_size;
    size_t size; // of all the blocks
};

Pool *pool_new(void) {
    Pool *pool = g_new(Pool, 1);
    *pool = (Pool){.owned = ARRAY_OF(Owned)};
    return pool;
}

void pool_free(Pool *pool) {
    if (!pool)
        return;
    for (guint i = pool->owned->len; i-- > 0;) {
        Owned owned = AT(pool->owned, Owned, i);
        owned.destroy(owned.object);
    }
    g_array_unref(pool->owned);
    g_free(pool);
}

void *pool_adopt(Pool *pool, void *object, GDestroyNotify destroy) {
    g_assert(pool && destroy);
    APPEND(pool->owned, Owned, object, destroy);
    return object;
}

static void unmap_huge_page(void *page) {
    munmap(page, HUGE_PAGE);
}

// NULL if there is no room. Where the kernel has no huge pages, it gives ordinary ones.
static void *map_huge_page(void) {
    char *start = mmap(NULL, 2 * (size_t)HUGE_PAGE, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    size_t lead = -(uintptr_t)start % HUGE_PAGE;
    if (lead > 0)
        munmap(start, lead);
    munmap(start + lead + HUGE_PAGE, HUGE_PAGE - lead);
    madvise(start + lead, HUGE_PAGE, MADV_HUGEPAGE);
    return start + lead;
}

static void add_block(Pool *pool) {
    void *page = pool->size >= LARGE_POOL ? map_huge_page() : NULL;
    pool->spare_size = page ? HUGE_PAGE : MIN(pool->size + FIRST_BLOCK, LARGEST_BLOCK);
    pool->spare = page ? pool_adopt(pool, page, unmap_huge_page)
                       : pool_adopt(pool, g_malloc0(pool->spare_size), g_free);
    pool->size += pool->spare_size;
}

void *pool_alloc(Pool *pool, size_t count, size_t size) {
    count = MAX(count, 1);
    if (count > LARGEST_PACKED || size > LARGEST_PACKED || count * size > LARGEST_PACKED)
        return pool_adopt(pool, g_malloc0_n(count, size), g_free);
    size = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > pool->spare_size)
        add_block(pool);
    pool->spare += size;
    pool->spare_size -= size;
    return pool->spare - size;
}

char *pool_printf(Pool *pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return pool_adopt(pool, text, g_free);
}

GArray *pool_adopt_array(Pool *pool, GArray *array) {
    return pool_adopt(pool, array, (GDestroyNotify)g_array_unref);
}

GBytes *pool_adopt_bytes(Pool *pool, GBytes *bytes) {
    return pool_adopt(pool, bytes, (GDestroyNotify)g_bytes_unref);
}

GArray *pool_array(Pool *pool, size_t element_size) {
    return pool_adopt_array(pool, g_array_new(FALSE, TRUE, (guint)element_size));
}

GPtrArray *pool_list(Pool *pool) {
    return pool_adopt(pool, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

static void free_text(void *text) {
    g_string_free(text, TRUE);
}

GString *pool_text(Pool *pool) {
    return pool_adopt(pool, g_string_new(NULL), free_text);
}

GHashTable *pool_table(Pool *pool, GHashFunc hash, GEqualFunc equal) {
    return pool_adopt(pool, g_hash_table_new(hash, equal), (GDestroyNotify)g_hash_table_unref);
}

int compare_indices(gconstpointer left, gconstpointer right) {
    return (*(const uint32_t *)left > *(const uint32_t *)right) -
           (*(const uint32_t *)left < *(const uint32_t *)right);
}
