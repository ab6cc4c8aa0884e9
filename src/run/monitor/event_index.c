// A step is filed under a hash of those of its parts that have one value. Its shape says which
// parts those are; shapes are few, so an action is looked up once for each.
#include "run/monitor/event_index.h"

// A shape lists the parts of the action, and then its value. A term with arguments is its arity.
enum { PART_FIXED = MOST_ARGUMENTS + 1, PART_FREE };

typedef struct {
    const Wait *wait;
    Fact occurrence; // of no constant, if the step is wild
} Hit;

typedef struct {
    WaitQueue queue; // first, so that it is its Bucket
    GHashTable *table;
    gpointer key;
} Bucket;

struct EventIndex {
    Pool *pool;
    const Signature *signature;
    GPtrArray *shapes;  // of GString
    GHashTable *queues; // of Bucket, by hash
    WaitQueue wild;
    GString *shape; // scratch, as are the next two
    GArray *hits, *relevant;
};

void wait_join(Wait *wait, WaitQueue *queue) {
    g_assert(!wait->queue);
    wait->queue = queue;
    g_queue_push_tail_link(&queue->waits, &wait->link);
}

void wait_cancel(Wait *wait) {
    WaitQueue *queue = g_steal_pointer(&wait->queue);
    if (!queue)
        return;
    g_queue_unlink(&queue->waits, &wait->link);
    if (queue->is_indexed && queue->waits.length == 0)
        g_hash_table_remove(((Bucket *)queue)->table, ((Bucket *)queue)->key);
}

EventIndex *event_index_new(Pool *pool, const Signature *signature) {
    EventIndex *index = POOL_NEW(pool, EventIndex);
    *index =
        (EventIndex){.pool = pool,
                     .signature = signature,
                     .shapes = pool_list(pool),
                     .queues = pool_adopt(pool, g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                          (GDestroyNotify)g_hash_table_unref),
                     .shape = pool_text(pool),
                     .hits = pool_array(pool, sizeof(Hit)),
                     .relevant = pool_array(pool, sizeof(Fact))};
    return index;
}

static gsize mix(gsize hash, uint64_t word) {
    return (hash + word + 1) * 0x9E3779B97F4A7C15U + (hash >> 32);
}

// Also appends the pattern's shape to the scratch.
static gsize hash_pattern(EventIndex *index, const Expr *pattern, const Bindings *bindings,
                          gsize hash) {
    if (pattern && pattern->kind == EXPR_OBJECT) {
        g_string_append_c(index->shape, (char)pattern->count);
        hash = mix(hash, (uintptr_t)pattern->name);
        FOR_INDEX (i, pattern->count)
            hash = hash_pattern(index, pattern->arguments[i], bindings, hash);
        return hash;
    }
    bool is_fixed = pattern && pattern->kind != EXPR_ANY && !(pattern->free & ~bindings->bound);
    g_string_append_c(index->shape, is_fixed ? PART_FIXED : PART_FREE);
    return is_fixed ? mix(hash,
                          (uint64_t)plain_value(index->signature->reader.values, pattern, bindings))
                    : hash;
}

// Takes the value's part of the shape. Returns false if it has another shape.
static bool hash_value(const Values *values, Value value, const char **shape, gsize *hash) {
    uint32_t part = (unsigned char)*(*shape)++;
    if (part >= PART_FIXED) {
        *hash = part == PART_FIXED ? mix(*hash, (uint64_t)value) : *hash;
        return true;
    }
    const Symbol *symbol = value_is_integer(value) ? NULL : value_symbol(values, value);
    bool fits = symbol && symbol->arity == part;
    *hash = fits ? mix(*hash, (uintptr_t)symbol->name) : *hash;
    for (uint32_t i = 0; fits && i < part; i++)
        fits = hash_value(values, symbol->arguments[i], shape, hash);
    return fits;
}

static bool hash_action(const Signature *signature, Ground action, const char **shape,
                        gsize *hash) {
    uint32_t part = (unsigned char)**shape;
    if (part >= PART_FIXED)
        return hash_value(signature->reader.values,
                          part == PART_FIXED ? ground_name(signature, action) : 0, shape, hash);
    bool fits = action.family->arity == part;
    ++*shape;
    *hash = mix(*hash, (uintptr_t)action.family->name);
    for (uint32_t i = 0; fits && i < part; i++)
        fits = hash_value(signature->reader.values, action.arguments[i], shape, hash);
    return fits;
}

static gpointer queue_key(gsize hash, uint32_t shape, bool surely) {
    return GSIZE_TO_POINTER(mix(hash, 2 * (uint64_t)shape + surely));
}

static uint32_t number_shape(EventIndex *index) {
    guint number = index->shapes->len;
    if (!g_ptr_array_find_with_equal_func(index->shapes, index->shape, (GEqualFunc)g_string_equal,
                                          &number))
        list_add(index->shapes, g_string_append_len(pool_text(index->pool), index->shape->str,
                                                    (gssize)index->shape->len));
    return number;
}

void event_index_add(EventIndex *index, Wait *wait, const PatternStep *step,
                     const Bindings *bindings, bool surely) {
    wait_cancel(wait);
    if (step_is_wild(step)) {
        wait_join(wait, &index->wild);
        return;
    }
    g_string_truncate(index->shape, 0);
    gsize hash = hash_pattern(index, step->action, bindings, 0);
    hash = hash_pattern(index, step->value, bindings, hash);
    gpointer key = queue_key(hash, number_shape(index), surely);
    Bucket *bucket = g_hash_table_lookup(index->queues, key);
    if (!bucket) {
        bucket = g_new(Bucket, 1);
        *bucket = (Bucket){{.is_indexed = true}, index->queues, key};
        g_hash_table_insert(index->queues, key, bucket);
    }
    wait_join(wait, &bucket->queue);
}

static void add_hits(EventIndex *index, const WaitQueue *queue, Fact occurrence) {
    for (const GList *link = queue ? queue->waits.head : NULL; link; link = link->next) {
        Hit hit = {(const Wait *)link, occurrence};
        g_array_append_val(index->hits, hit);
    }
}

static void look_up(EventIndex *index, Fact occurrence) {
    const Signature *signature = index->signature;

    FOR_INDEX (number, index->shapes->len) {
        const char *shape = ((const GString *)index->shapes->pdata[number])->str;
        gsize hash = 0;
        if (!hash_action(signature, occurrence.constant, &shape, &hash) ||
            !hash_value(signature->reader.values, occurrence.value, &shape, &hash))
            continue;
        FOR_INDEX (surely, 1U + occurrence.certain)
            add_hits(index, g_hash_table_lookup(index->queues, queue_key(hash, number, surely)),
                     occurrence);
    }
}

static int compare_hits(gconstpointer left, gconstpointer right) {
    uint64_t first = ((const Hit *)left)->wait->rank;
    uint64_t second = ((const Hit *)right)->wait->rank;
    return (first > second) - (first < second);
}

void event_index_visit(EventIndex *index, const GArray *occurrences, WaitVisitor *visit,
                       void *context) {
    GArray *hits = index->hits;
    if (index->wild.waits.length == 0 && index->shapes->len == 0)
        return;
    hits->len = 0;
    add_hits(index, &index->wild, (Fact){.certain = true});
    FOR_INDEX (i, occurrences->len)
        look_up(index, AT(occurrences, Fact, i));
    if (hits->len > 1)
        g_array_sort(hits, compare_hits);
    FOR_INDEX (i, hits->len) {
        Hit hit = AT(hits, Hit, i);
        if (hit.occurrence.constant.family)
            g_array_append_val(index->relevant, hit.occurrence);
        if (i + 1 < hits->len && AT(hits, Hit, i + 1).wait->rank == hit.wait->rank)
            continue;
        visit(hit.wait->link.data, index->relevant, context);
        index->relevant->len = 0;
    }
}
