// Values for the variables of a monitor or timer: as the key of a table, and in a saved run.
#ifndef CPLUSC_RUN_BINDINGS_H
#define CPLUSC_RUN_BINDINGS_H

#include "run/stepper.h"

#include <jansson.h>

#define BEFORE_ALL_TIME INT64_MIN
// Far below the largest integer, so that deadlines can be added to any stamp.
#define LATEST_TIME (INT64_C(1) << 61)

// Whether a saved run could have this time.
static inline bool is_time(int64_t time) {
    return time >= -2 * LATEST_TIME && time <= 2 * LATEST_TIME;
}

typedef struct {
    uint32_t position; // of the monitor or timer
    Slots slots;
    const Value *values; // by slot
} BindingKey;

static inline Slots first_slots(uint32_t count) {
    return count ? ~(Slots)0 >> (SLOT_COUNT - count) : 0;
}

// For tables whose keys start with a BindingKey.
guint binding_key_hash(gconstpointer key);
gboolean binding_key_equal(gconstpointer left, gconstpointer right);

// A copy whose values are in `room`.
BindingKey binding_key_keep(BindingKey key, Value *room);
Bindings binding_key_spread(const BindingKey *key);
void binding_key_visit(const BindingKey *key, ValueVisitor *visit, void *context);
// By position, and then by the order of the values in the sorts of the first key's `variables`.
int binding_key_compare(const Values *values, const GPtrArray *variables, const BindingKey *first,
                        const BindingKey *second);

json_t *saved_value(const Signature *signature, Value value);
// VALUE_UNDEFINED if the text is none. A name that is new is interned.
Value saved_value_read(const Signature *signature, const char *text);
json_t *saved_bindings(const Signature *signature, const GPtrArray *variables,
                       const BindingKey *key);
// Reads the variables that have values. False if one is outside its sort.
bool saved_bindings_read(const Signature *signature, const GPtrArray *variables,
                         const json_t *saved, Bindings *bindings);

// A digest of a statement with its macros expanded, and of the members of the sorts of `variables`.
// The caller frees it.
char *statement_digest(const Signature *signature, const Term *term, const GPtrArray *variables);

#endif
