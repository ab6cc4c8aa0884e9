#include "front/syntax/value.h"

#include "base/append.h"

#include <inttypes.h>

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
        pool, Values, .pool = pool,
        .names = pool_adopt(pool, g_string_chunk_new(4096), (GDestroyNotify)g_string_chunk_free),
        .table = pool_table(pool, hash_symbol, same_symbol), .symbols = pool_list(pool),
        .largest_integer = largest_integer);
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
    return g_string_chunk_insert_const(values->names, text);
}

const Symbol *values_find(const Values *values, const char *name, const Value *arguments,
                          uint32_t arity) {
    Symbol key = {.name = name, .arguments = arguments, .arity = arity};
    return g_hash_table_lookup(values->table, &key);
}

Symbol *values_intern(Values *values, const char *name, const Value *arguments, uint32_t arity) {
    Symbol *symbol = (Symbol *)values_find(values, name, arguments, arity);
    if (symbol)
        return symbol;
    symbol = pool_alloc(values->pool, 1, sizeof(Symbol) + arity * sizeof(Value));
    Value *copy = (Value *)(symbol + 1);
    uint64_t size = 1;
    FOR_INDEX (i, arity) {
        copy[i] = arguments[i];
        size += value_is_integer(copy[i]) ? 1 : value_symbol(values, copy[i])->size;
    }
    *symbol = (Symbol){name,
                       copy,
                       arity,
                       NO_INDEX,
                       (uint32_t)MIN(size, UINT32_MAX),
                       (Value)values->symbols->len * 2};
    list_add(values->symbols, symbol);
    g_hash_table_add(values->table, symbol);
    return symbol;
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

void value_print(const Values *values, Value value, GString *out) {
    if (value_is_integer(value)) {
        append_integer(out, value_integer(value), 0, ' ');
        return;
    }
    const Symbol *symbol = value_symbol(values, value);
    if (symbol->name == values->fraction) {
        g_string_append_printf(out, "%" PRId64 "/%" PRId64, value_integer(symbol->arguments[0]),
                               value_integer(symbol->arguments[1]));
        return;
    }
    name_print(symbol->name, out);
    FOR_INDEX (i, symbol->arity) {
        g_string_append_c(out, i ? ',' : '(');
        value_print(values, symbol->arguments[i], out);
    }
    if (symbol->arity > 0)
        g_string_append_c(out, ')');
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
