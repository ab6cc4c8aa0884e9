#include "front/syntax/value.h"

#include "base/append.h"

#include <inttypes.h>
#include <stddef.h>

typedef struct {
    const void *owner;     // as in Symbol
    Symbol *atom;          // NULL until it is asked for
    uint32_t plain_length; // 0 until it has been printed without quotes
    bool is_marked;
    char text[];
} StoredName;

static StoredName *stored_name(const char *name) {
    return (StoredName *)(name - offsetof(StoredName, text));
}

static void free_name(void *name) {
    g_free(stored_name(name));
}

static void free_own_memory(void *values) {
    const GPtrArray *symbols = ((Values *)values)->symbols;
    FOR_INDEX (i, symbols->len) {
        if (symbols->pdata[i] && ((Symbol *)symbols->pdata[i])->has_own_memory)
            g_free(symbols->pdata[i]);
    }
}

static guint hash_symbol(gconstpointer key) {
    const Symbol *symbol = key;
    uint64_t hash = (uintptr_t)symbol->name;
    FOR_INDEX (i, symbol->arity)
        hash = (hash ^ (uint64_t)symbol->arguments[i]) * 0x9E3779B97F4A7C15U + (hash >> 29);
    return (guint)(hash ^ (hash >> 32));
}

static gboolean same_symbol(gconstpointer left_key, gconstpointer right_key) {
    const Symbol *left = left_key;
    const Symbol *right = right_key;
    if (left->name != right->name || left->arity != right->arity)
        return FALSE;
    FOR_INDEX (i, left->arity) {
        if (left->arguments[i] != right->arguments[i])
            return FALSE;
    }
    return TRUE;
}

Values *values_new(Pool *pool, int64_t largest_integer) {
    Values *values = POOL_INIT(
        pool, Values, .pool = pool_adopt(pool, pool_new(), (GDestroyNotify)pool_free),
        .names = pool_adopt(pool, g_hash_table_new_full(g_str_hash, g_str_equal, free_name, NULL),
                            (GDestroyNotify)g_hash_table_unref),
        .free_places = pool_array(pool, sizeof(uint32_t)),
        .table = pool_table(pool, hash_symbol, same_symbol), .symbols = pool_list(pool),
        .largest_integer = largest_integer);
    pool_adopt(pool, values, free_own_memory);
    // In the order of the VALUE_ constants. The line break keeps internal names apart from any that
    // a user can type.
    static const char *const built_in[] = {
        "false", "true", "none", "\nundefined", "\nzero divisor", "\nnot a number", "\noverflow"};
    FOR_INDEX (i, G_N_ELEMENTS(built_in))
        values_intern(values, values_name(values, built_in[i]), NULL, 0);
    g_assert(values->symbols->len == VALUE_OVERFLOW / 2 + 1);
    values->fraction = values_name(values, "\nfraction");
    return values;
}

const char *values_name(Values *values, const char *text) {
    const char *known = g_hash_table_lookup(values->names, text);
    if (known) {
        if (stored_name(known)->owner != values->owner)
            stored_name(known)->owner = NULL;
        return known;
    }
    size_t size = strlen(text) + 1;
    StoredName *name = g_malloc(sizeof(StoredName) + size);
    *name = (StoredName){.owner = values->owner};
    values->made_temporary += values->owner != NULL;
    g_hash_table_add(values->names, memcpy(name->text, text, size));
    return name->text;
}

static void make_permanent(Values *values, Symbol *symbol) {
    symbol->owner = stored_name(symbol->name)->owner = NULL;
    FOR_INDEX (i, symbol->arity) {
        if (!value_is_integer(symbol->arguments[i]) &&
            value_symbol(values, symbol->arguments[i])->owner)
            make_permanent(values, (Symbol *)value_symbol(values, symbol->arguments[i]));
    }
}

const Symbol *values_find(const Values *values, const char *name, const Value *arguments,
                          uint32_t arity) {
    if (arity == 0)
        return stored_name(name)->atom;
    Symbol key = {.name = name, .arguments = arguments, .arity = arity};
    return g_hash_table_lookup(values->table, &key);
}

static Symbol *add_symbol(Values *values, const char *name, const Value *arguments,
                          uint32_t arity) {
    size_t bytes = sizeof(Symbol) + arity * sizeof(Value);
    Symbol *symbol = values->owner ? g_malloc(bytes) : pool_alloc(values->pool, 1, bytes);
    Value *copy = (Value *)(symbol + 1);
    uint64_t size = 1;
    FOR_INDEX (i, arity) {
        copy[i] = arguments[i];
        size += value_is_integer(copy[i]) ? 1 : value_symbol(values, copy[i])->size;
    }
    uint32_t place = values->symbols->len;
    if (values->owner && values->free_places->len > 0)
        place = indices_at(values->free_places, --values->free_places->len);
    else
        list_add(values->symbols, NULL);
    *symbol = (Symbol){name,
                       copy,
                       arity,
                       NO_INDEX,
                       (uint32_t)MIN(size, UINT32_MAX),
                       .has_own_memory = values->owner != NULL,
                       .value = (Value)place * 2,
                       .owner = values->owner};
    values->symbols->pdata[place] = symbol;
    values->made_temporary += values->owner != NULL;
    if (arity)
        g_hash_table_add(values->table, symbol);
    else
        stored_name(name)->atom = symbol;
    if (!values->owner)
        make_permanent(values, symbol);
    return symbol;
}

Symbol *values_intern(Values *values, const char *name, const Value *arguments, uint32_t arity) {
    Symbol *symbol = (Symbol *)values_find(values, name, arguments, arity);
    if (symbol && symbol->owner && symbol->owner != values->owner)
        make_permanent(values, symbol);
    return symbol ? symbol : add_symbol(values, name, arguments, arity);
}

Value values_atom(Values *values, const char *name) {
    return values_intern(values, name, NULL, 0)->value;
}

void values_mark(Values *values, Value value) {
    Symbol *symbol = value_is_integer(value) ? NULL : (Symbol *)value_symbol(values, value);
    if (!symbol || !symbol->owner || symbol->is_marked)
        return;
    symbol->is_marked = stored_name(symbol->name)->is_marked = true;
    FOR_INDEX (i, symbol->arity)
        values_mark(values, symbol->arguments[i]);
}

static gboolean is_unused_name(void *text, G_GNUC_UNUSED void *same, void *owner) {
    StoredName *name = stored_name(text);
    bool is_unused = name->owner == owner && !name->is_marked;
    name->is_marked = false;
    return is_unused;
}

void values_sweep(Values *values, const void *owner) {
    g_assert(owner);
    FOR_INDEX (place, values->symbols->len) {
        Symbol *symbol = values->symbols->pdata[place];
        if (symbol && symbol->owner == owner && !symbol->is_marked) {
            if (symbol->arity)
                g_hash_table_remove(values->table, symbol);
            else
                stored_name(symbol->name)->atom = NULL;
            g_free(g_steal_pointer(&values->symbols->pdata[place]));
            indices_add(values->free_places, place);
        } else if (symbol) {
            symbol->is_marked = false;
        }
    }
    g_hash_table_foreach_remove(values->names, is_unused_name, (void *)owner);
}

bool value_is_number(const Values *values, Value value) {
    return value_is_integer(value) || value_symbol(values, value)->name == values->fraction;
}

static long double magnitude(const Values *values, Value number) {
    if (value_is_integer(number))
        return (long double)value_integer(number);
    const Value *parts = value_symbol(values, number)->arguments;
    return (long double)value_integer(parts[0]) / (long double)value_integer(parts[1]);
}

int value_compare(const Values *values, Value left, Value right) {
    if (left == right)
        return 0;
    if (value_is_integer(left) && value_is_integer(right))
        return left < right ? -1 : 1;
    bool left_is_number = value_is_number(values, left);
    if (left_is_number != value_is_number(values, right))
        return left_is_number ? -1 : 1;
    if (left_is_number)
        return magnitude(values, left) < magnitude(values, right) ? -1 : 1;
    const Symbol *first = value_symbol(values, left);
    const Symbol *second = value_symbol(values, right);
    if (first->arity != second->arity)
        return first->arity < second->arity ? -1 : 1;
    int order = strcmp(first->name, second->name);
    for (uint32_t i = 0; order == 0 && i < first->arity; i++)
        order = value_compare(values, first->arguments[i], second->arguments[i]);
    return order;
}

void name_print(const char *name, GString *out) {
    bool plain = *name && !g_ascii_isdigit(*name);
    const char *end = name;
    while (g_ascii_isalnum(*end) || *end == '_')
        end++;
    for (; plain && *end; end = g_utf8_next_char(end))
        plain = *end == '_' || g_unichar_isalnum(g_utf8_get_char(end));
    if (plain) {
        append_bytes(out, name, (size_t)(end - name));
        return;
    }
    g_string_append_c(out, '\'');
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (*at == '\'' || *at == '\\')
            g_string_append_c(out, *at);
        // A log's cell must not start a line of a report, or send codes to a terminal.
        if (character != '\t' && g_unichar_iscntrl(character))
            g_string_append_printf(out, "\\x%02X", character);
        else
            g_string_append_unichar(out, character);
    }
    g_string_append_c(out, '\'');
}

static void note_if_plain(StoredName *name, const char *printed, size_t length) {
    if (*printed != '\'' && length <= UINT32_MAX)
        name->plain_length = (uint32_t)length;
}

void compound_print(const Values *values, const char *name, const Value *arguments, uint32_t arity,
                    GString *out) {
    if (G_LIKELY(stored_name(name)->plain_length > 0)) {
        append_bytes(out, name, stored_name(name)->plain_length);
    } else {
        size_t start = out->len;
        name_print(name, out);
        note_if_plain(stored_name(name), out->str + start, out->len - start);
    }
    FOR_INDEX (i, arity)
        value_print(values, arguments[i], append_byte(out, i ? ',' : '('));
    if (arity > 0)
        append_byte(out, ')');
}

void value_print(const Values *values, Value value, GString *out) {
    if (value_is_integer(value)) {
        append_integer(out, value_integer(value), 0, ' ');
        return;
    }
    const Symbol *symbol = value_symbol(values, value);
    if (symbol->name == values->fraction)
        g_string_append_printf(out, "%" PRId64 "/%" PRId64, value_integer(symbol->arguments[0]),
                               value_integer(symbol->arguments[1]));
    else
        compound_print(values, symbol->name, symbol->arguments, symbol->arity, out);
}

char *value_text(const Values *values, Value value) {
    GString *out = g_string_new(NULL);
    value_print(values, value, out);
    return g_string_free(out, FALSE);
}

char *value_label(const Values *values, Value value) {
    bool is_name = !value_is_integer(value) && value_symbol(values, value)->arity == 0;
    return is_name ? g_strdup(value_symbol(values, value)->name) : value_text(values, value);
}
