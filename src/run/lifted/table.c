#include "run/lifted/table.h"

Database *database_new(Pool *pool, const Signature *signature) {
    return POOL_INIT(pool, Database, .pool = pool,
                     .storage = pool_adopt(pool, pool_new(), (GDestroyNotify)pool_free),
                     .signature = signature, .tables = pool_list(pool),
                     .versions = {VERSION_BEFORE, VERSION_AFTER, VERSION_BEFORE});
}

static void release_table(void *data) {
    const Tuples *entries = &((Table *)data)->entries;
    if (!((Table *)data)->has_event_texts)
        return;
    for (Entry *entry = tuples_next(entries, NULL); entry; entry = tuples_next(entries, entry))
        g_clear_pointer(&entry->origin.event, g_ref_string_release);
}

Table *table_new(Database *database, const Family *family, uint32_t arity, Value base) {
    Table *table = POOL_INIT(
        database->storage, Table, .database = database, .family = family, .arity = arity,
        .base = base, .bit = (TableSet)1 << (database->tables->len % 63),
        .is_action = family && kind_is_action(family->kind), .indexes = pool_list(database->pool));
    tuples_init(database->storage, &table->entries, arity, sizeof(Entry));
    list_add(database->tables, table);
    return pool_adopt(database->pool, table, release_table);
}

// entry_release leaves an entry blank but for its values, so one that is reused needs no clearing.
__attribute__((always_inline)) static inline Entry *
find_or_add(Table *table, const Value *arguments, uint32_t arity) {
    uint64_t hash = tuple_hash(arguments, arity);
    Entry *entry = tuples_search(&table->entries, arguments, arity, hash);
    if (entry)
        return entry;
    entry = tuples_insert(&table->entries, arguments, arity, hash);
    entry->value[VERSION_BEFORE] = entry->value[VERSION_AFTER] = table->base;
    return entry;
}

Entry *table_entry(Table *table, const Value *arguments) {
    return find_or_add(table, arguments, table->arity);
}

inline void entry_touch(Table *table, Entry *entry) {
    if (entry->is_touched)
        return;
    entry->is_touched = true;
    entry->next_touched = NULL;
    if (table->touched) {
        table->last_touched->next_touched = entry;
    } else {
        table->touched = entry;
        table->next_touched = table->database->touched;
        table->database->touched = table;
        table->database->touched_set |= table->bit;
    }
    table->last_touched = entry;
}

// With a constant arity the compiler unrolls the loops over the key.
Entry *table_touch(Table *table, const Value *arguments) {
    Entry *entry = table->arity == 1   ? find_or_add(table, arguments, 1)
                   : table->arity == 2 ? find_or_add(table, arguments, 2)
                                       : table_entry(table, arguments);
    entry_touch(table, entry);
    return entry;
}

static Link *add_link(Table *table, Index *index, Entry *entry, Value value) {
    Value key[SLOT_COUNT];
    uint32_t width = 0;
    for (uint64_t rest = index->columns; rest; rest &= rest - 1) {
        uint32_t column = (uint32_t)__builtin_ctzll(rest);
        key[width++] = column < table->arity ? entry_arguments(table, entry)[column] : value;
    }
    g_assert(width == index->buckets.width);
    Bucket *bucket = tuples_find(&index->buckets, key);
    if (!bucket) {
        bucket = tuples_add(&index->buckets, key);
        *bucket = (Bucket){.tuple = bucket->tuple};
    }
    Link *link = table->database->spare_links;
    if (link)
        table->database->spare_links = link->next;
    else
        link = POOL_NEW(table->database->storage, Link);
    *link = (Link){NULL, bucket->first, entry->links, entry, index, bucket, value};
    if (bucket->first)
        bucket->first->previous = link;
    return bucket->first = entry->links = link;
}

static void remove_link(Database *database, Link *link) {
    if (link->previous)
        link->previous->next = link->next;
    else
        link->bucket->first = link->next;
    if (link->next)
        link->next->previous = link->previous;
    if (!link->bucket->first)
        tuples_remove(&link->index->buckets, link->bucket);
    link->next = database->spare_links;
    database->spare_links = link;
}

void entry_reindex(Table *table, Entry *entry, Version version, Value old) {
    Value value = entry->value[version];
    Value other = entry->value[!version];
    for (Link **place = &entry->links; *place;) {
        Link *link = *place;
        link->bucket->count[version] += (uint32_t)((link->value == value) - (link->value == old));
        if (link->value == value || link->value == other) {
            place = &link->sibling;
        } else {
            *place = link->sibling;
            remove_link(table->database, link);
        }
    }
    if (value == table->base || value == other)
        return;
    FOR_EACH (Index, index, table->indexes) {
        if (index->is_built)
            add_link(table, index, entry, value)->bucket->count[version]++;
    }
}

inline void entry_release(Table *table, Entry *entry) {
    g_assert(entry->value[VERSION_BEFORE] == entry->value[VERSION_AFTER]);
    if (entry->value[VERSION_AFTER] != table->base || entry->is_kept)
        return;
    g_clear_pointer(&entry->origin.event, g_ref_string_release);
    g_assert(!entry->is_touched && !entry->links);
    entry->origin = (Origin){0};
    entry->cause = NULL;
    tuples_remove(&table->entries, entry);
}

Index *table_index(Table *table, uint64_t columns) {
    FOR_EACH (Index, index, table->indexes) {
        if (index->columns == columns)
            return index;
    }
    Index *index = POOL_INIT(table->database->storage, Index, .columns = columns);
    tuples_init(table->database->storage, &index->buckets, (uint32_t)__builtin_popcountll(columns),
                sizeof(Bucket));
    list_add(table->indexes, index);
    return index;
}

void index_build(Table *table, Index *index) {
    index->is_built = table->is_indexed = true;
    for (Entry *entry = tuples_next(&table->entries, NULL); entry;
         entry = tuples_next(&table->entries, entry)) {
        Link *link = NULL;
        FOR_INDEX (version, 2) {
            if (entry->value[version] == table->base)
                continue;
            if (!link || link->value != entry->value[version])
                link = add_link(table, index, entry, entry->value[version]);
            link->bucket->count[version]++;
        }
    }
}

void database_visit_values(const Database *database, ValueVisitor *visit, void *context) {
    FOR_EACH (const Table, table, database->tables) {
        for (const Entry *entry = tuples_next(&table->entries, NULL); entry;
             entry = tuples_next(&table->entries, entry)) {
            FOR_INDEX (i, table->arity)
                visit(entry_arguments(table, entry)[i], context);
            FOR_INDEX (version, 2)
                visit(entry->value[version], context);
        }
    }
}

void database_settle(Database *database, Version kept) {
    for (Table *table = database->touched; table; table = table->next_touched) {
        Version source = table->is_action ? VERSION_BEFORE : kept;
        for (Entry *entry = table->touched, *next = NULL; entry; entry = next) {
            next = entry->next_touched;
            entry_set(table, entry, !source, entry->value[source]);
            entry->is_touched = entry->is_caused = false;
            entry_release(table, entry);
        }
        table->touched = NULL;
    }
    database->touched = NULL;
    database->touched_set = 0;
    database->versions[VERSION_CURRENT] = VERSION_BEFORE;
}

void table_clear(Table *table) {
    g_assert(!table->touched);
    for (Entry *entry = tuples_next(&table->entries, NULL), *next = NULL; entry; entry = next) {
        next = tuples_next(&table->entries, entry);
        FOR_INDEX (version, 2)
            entry_set(table, entry, version, table->base);
        entry->is_kept = false;
        entry_release(table, entry);
    }
}
