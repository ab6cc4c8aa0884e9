// The values of one family's constants, before and after a step. Only those that differ from the
// table's base value have entries, and the indexes hold only those.
#ifndef CPLUSC_RUN_LIFTED_TABLE_H
#define CPLUSC_RUN_LIFTED_TABLE_H

#include "run/lifted/tuples.h"
#include "run/stepper.h"

// VERSION_CURRENT is whichever of the other two is the run's state: the earlier until a commit.
typedef enum { VERSION_BEFORE, VERSION_AFTER, VERSION_CURRENT } Version;

typedef struct Link Link;
typedef struct StepTask StepTask;

typedef struct Entry {
    Tuple tuple;
    Value value[2]; // by version
    Link *links;
    struct Entry *next_touched;
    bool is_touched;
    bool is_caused; // in this step, so that another value would be a conflict
    bool is_kept;   // even with the base value
    union {
        const StepTask *cause; // in this step; NULL for an action that the event names
        GList *tests;          // in a table of watched tests
    };
    Origin origin;
} Entry;

typedef struct {
    Tuple tuple;
    Link *first;
    uint32_t count[2]; // by version
} Bucket;

typedef struct {
    uint64_t columns; // a bit for each argument in the key, and after those for the value
    Tuples buckets;
    bool is_built; // only then is it kept up to date
} Index;

// An entry's place in an index, in the versions in which it has `value`.
struct Link {
    Link *previous, *next; // in the bucket
    Link *sibling;         // of the same entry
    Entry *entry;
    Index *index;
    Bucket *bucket;
    Value value;
};

// A set of tables, as bits. Tables may share a bit, which costs only time.
typedef uint64_t TableSet;
#define EVERY_STEP ((TableSet)1 << 63) // the one bit that no table has

typedef struct Table Table;

typedef struct {
    Pool *pool;
    Pool *storage; // of the entries and indexes, which must outlast the tables
    const Signature *signature;
    Version versions[VERSION_CURRENT + 1]; // with VERSION_CURRENT resolved
    Table *touched;                        // the tables that have touched entries
    TableSet touched_set;
    GPtrArray *tables;
    Link *spare_links;
    Span fault_span;  // of the last arithmetic that went wrong
    bool *has_failed; // the stepper's
    // The last variable that found a solution in an object that nothing has named; or NULL.
    const struct Register *unnamed_witness;
} Database;

struct Table {
    Database *database;
    const Family *family; // NULL for a table of watched tests
    uint32_t arity;
    Value base;
    TableSet bit;
    bool is_action;       // its entries last for one step
    bool is_fixed;        // it never changes
    bool keeps_origins;   // its entries stay when they return to the base value
    bool has_event_texts; // some origin may hold one
    bool is_indexed;      // some index is built
    Tuples entries;
    GPtrArray *indexes;
    Entry *touched, *last_touched; // those that this step has written to, in order
    Table *next_touched;
};

Database *database_new(Pool *pool, const Signature *signature);
Table *table_new(Database *database, const Family *family, uint32_t arity, Value base);

static inline const Value *entry_arguments(const Table *table, const Entry *entry) {
    return tuple_key(&table->entries, entry);
}

static inline Ground entry_constant(const Table *table, const Entry *entry) {
    return (Ground){table->family, entry_arguments(table, entry), NO_INDEX};
}

// Makes one with the base value if there is none.
Entry *table_entry(Table *table, const Value *arguments);
// The same, and lists it as touched.
Entry *table_touch(Table *table, const Value *arguments);
void entry_touch(Table *table, Entry *entry);
// Brings the indexes up to date, after a version has changed from `old`.
void entry_reindex(Table *table, Entry *entry, Version version, Value old);

static inline void entry_set(Table *table, Entry *entry, Version version, Value value) {
    g_assert(version != VERSION_CURRENT);
    Value old = entry->value[version];
    entry->value[version] = value;
    if (table->is_indexed && value != old)
        entry_reindex(table, entry, version, old);
}

// Frees the entry if it says nothing.
void entry_release(Table *table, Entry *entry);

// Many plans are never run on a table with entries, so an index is built for its first lookup.
Index *table_index(Table *table, uint64_t columns);
void index_build(Table *table, Index *index);

// NULL if no entry has the key.
static inline const Bucket *index_find(Table *table, Index *index, const Value *key) {
    if (!index->is_built && table->entries.count > 0)
        index_build(table, index);
    return tuples_find(&index->buckets, key);
}

// Visits the arguments and values of all entries.
void database_visit_values(const Database *database, ValueVisitor *visit, void *context);

// Ends a step: `kept` becomes both versions, and the actions are forgotten.
void database_settle(Database *database, Version kept);
// Of a settled database.
void table_clear(Table *table);

#endif
