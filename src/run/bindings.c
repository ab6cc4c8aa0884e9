#include "run/bindings.h"

// A larger sort is a range, of which a digest takes only the ends.
enum { MOST_DIGESTED_MEMBERS = 1 << 24 };

guint binding_key_hash(gconstpointer key) {
    const BindingKey *known = key;
    uint64_t hash = known->position + (known->slots << 16);
    for (Slots rest = known->slots; rest; rest &= rest - 1)
        hash = (hash ^ (uint64_t)known->values[__builtin_ctzll(rest)]) * 0x9E3779B97F4A7C15U +
               (hash >> 29);
    return (guint)(hash ^ (hash >> 32));
}

gboolean binding_key_equal(gconstpointer left, gconstpointer right) {
    const BindingKey *first = left;
    const BindingKey *second = right;
    bool equal = first->position == second->position && first->slots == second->slots;
    for (Slots rest = first->slots; equal && rest; rest &= rest - 1)
        equal = first->values[__builtin_ctzll(rest)] == second->values[__builtin_ctzll(rest)];
    return equal;
}

BindingKey binding_key_keep(BindingKey key, Value *room) {
    for (Slots rest = key.slots; rest; rest &= rest - 1)
        room[__builtin_ctzll(rest)] = key.values[__builtin_ctzll(rest)];
    key.values = room;
    return key;
}

Bindings binding_key_spread(const BindingKey *key) {
    Bindings bindings;
    bindings.bound = binding_key_keep(*key, bindings.of).slots;
    return bindings;
}

void binding_key_visit(const BindingKey *key, ValueVisitor *visit, void *context) {
    for (Slots rest = key->slots; rest; rest &= rest - 1)
        visit(key->values[__builtin_ctzll(rest)], context);
}

int binding_key_compare(const Values *values, const GPtrArray *variables, const BindingKey *first,
                        const BindingKey *second) {
    int order = compare_indices(&first->position, &second->position);
    for (Slots rest = first->slots & second->slots; order == 0 && rest; rest &= rest - 1) {
        int slot = __builtin_ctzll(rest);
        order = sort_compare(values, ((const Variable *)variables->pdata[slot])->sort,
                             first->values[slot], second->values[slot]);
    }
    return order;
}

json_t *saved_value(const Signature *signature, Value value) {
    g_autofree char *text = value_text(signature->reader.values, value);
    return json_string(text);
}

Value saved_value_read(const Signature *signature, const char *text) {
    g_autoptr(Pool) scratch = pool_new();
    Reader reader = signature->reader;
    reader.pool = scratch;
    const Source *source = source_new(scratch, "", text ? text : "", text ? strlen(text) : 0);
    Diagnostics real = diagnostics_suspend(reader.diagnostics);
    const Term *term = parse_term(&reader, (Span){source, 0, source->length, NULL});
    diagnostics_resume(reader.diagnostics, &real);
    return term ? term_value(reader.values, term) : VALUE_UNDEFINED;
}

json_t *saved_bindings(const Signature *signature, const GPtrArray *variables,
                       const BindingKey *key) {
    json_t *saved = json_object();
    FOR_EACH (const Variable, variable, variables) {
        if (key->slots & slot_of(variable))
            json_object_set_new(saved, variable->name,
                                saved_value(signature, key->values[variable->slot]));
    }
    return saved;
}

bool saved_bindings_read(const Signature *signature, const GPtrArray *variables,
                         const json_t *saved, Bindings *bindings) {
    *bindings = (Bindings){0};
    FOR_EACH (const Variable, variable, variables) {
        const json_t *value = json_object_get(saved, variable->name);
        if (!value)
            continue;
        bindings->bound |= slot_of(variable);
        bindings->of[variable->slot] = saved_value_read(signature, json_string_value(value));
        if (!sort_has(variable->sort, bindings->of[variable->slot]))
            return false;
    }
    return true;
}

// Each name has its length before it, so that different terms never give the same text.
static void append_term(GString *out, const Term *term) {
    if (term->kind == TERM_NAME)
        g_string_append_printf(out, "%zu:%s/%u ", strlen(term->name), term->name, term->arity);
    else
        g_string_append_printf(out, "%" G_GINT64_FORMAT " ", term->number);
    FOR_INDEX (i, term->arity)
        append_term(out, term->arguments[i]);
}

char *statement_digest(const Signature *signature, const Term *term, const GPtrArray *variables) {
    g_autoptr(GString) text = g_string_new(NULL);
    append_term(text, term);
    FOR_EACH (const Variable, variable, variables) {
        uint32_t size = variable->sort->is_open ? 0 : sort_size(variable->sort);
        uint32_t stride = size > MOST_DIGESTED_MEMBERS ? size - 1 : 1;
        g_string_append_c(text, '\n');
        for (uint64_t position = 0; position < size; position += stride)
            value_print(signature->reader.values, sort_member(variable->sort, (uint32_t)position),
                        g_string_append_c(text, ' '));
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, (gssize)text->len);
}
