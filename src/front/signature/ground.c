#include "front/signature/ground.h"

#include "base/append.h"

Ground ground_at(const Signature *signature, uint32_t index) {
    const Constant *constant = constant_at(signature, index);
    return (Ground){constant->family,
                    value_symbol(signature->reader.values, constant->name)->arguments, index};
}

bool family_takes(const Family *family, const Value *arguments) {
    FOR_INDEX (i, family->arity) {
        if (!sort_has(family->parameters[i], arguments[i]))
            return false;
    }
    return true;
}

Ground ground_find(const Signature *signature, const Family *family, const Value *arguments) {
    if (signature->is_lifted)
        return (Ground){family_takes(family, arguments) ? family : NULL, arguments, NO_INDEX};
    const Symbol *symbol =
        values_find(signature->reader.values, family->name, arguments, family->arity);
    return symbol && symbol->constant != NO_INDEX ? ground_at(signature, symbol->constant)
                                                  : (Ground){.index = NO_INDEX};
}

Ground ground_named(const Signature *signature, Value name) {
    const Symbol *symbol =
        value_is_integer(name) ? NULL : value_symbol(signature->reader.values, name);
    const Name *entry = symbol ? signature_find(signature, symbol->name, symbol->arity) : NULL;
    return entry && entry->family ? ground_find(signature, entry->family, symbol->arguments)
                                  : (Ground){.index = NO_INDEX};
}

Value ground_name(const Signature *signature, Ground constant) {
    const Symbol *symbol = values_find(signature->reader.values, constant.family->name,
                                       constant.arguments, constant.family->arity);
    return symbol ? symbol->value : VALUE_UNDEFINED;
}

Value ground_null(const Signature *signature, Ground constant) {
    const Sort *domain = ground_domain(signature, constant);
    if (domain == signature->boolean)
        return VALUE_FALSE;
    return sort_has(domain, VALUE_NONE) ? VALUE_NONE : VALUE_UNDEFINED;
}

uint32_t ground_atom_index(const Signature *signature, Ground constant, Value value) {
    const Constant *numbered = constant_at(signature, constant.index);
    return numbered->first_atom + (numbered->domain == signature->boolean
                                       ? value == VALUE_TRUE
                                       : sort_position(numbered->domain, value));
}

Ground ground_keep(Pool *pool, Ground constant) {
    Value *arguments = POOL_MANY(pool, Value, constant.family->arity);
    FOR_INDEX (i, constant.family->arity)
        arguments[i] = constant.arguments[i];
    return (Ground){constant.family, arguments, constant.index};
}

guint ground_hash(gconstpointer constant) {
    const Ground *ground = constant;
    uint64_t hash = ground->family->index;
    FOR_INDEX (i, ground->family->arity)
        hash = (hash ^ (uint64_t)ground->arguments[i]) * 0x9E3779B97F4A7C15U + (hash >> 29);
    return (guint)(hash ^ (hash >> 32));
}

gboolean ground_equal(gconstpointer left, gconstpointer right) {
    const Ground *first = left;
    const Ground *second = right;
    bool equal = first->family == second->family;
    for (uint32_t i = 0; equal && i < first->family->arity; i++)
        equal = first->arguments[i] == second->arguments[i];
    return equal;
}

int compare_grounds(gconstpointer left, gconstpointer right, gpointer signature) {
    const Ground *first = left;
    const Ground *second = right;
    if (first->index != NO_INDEX)
        return compare_indices(&first->index, &second->index);
    int order = compare_indices(&first->family->index, &second->family->index);
    for (uint32_t i = 0; order == 0 && i < first->family->arity; i++)
        order =
            sort_compare(((const Signature *)signature)->reader.values,
                         first->family->parameters[i], first->arguments[i], second->arguments[i]);
    return order;
}

void ground_print_atom(const Signature *signature, Ground constant, Value value, GString *out) {
    bool is_boolean = ground_domain(signature, constant) == signature->boolean;
    if (is_boolean && value == VALUE_FALSE)
        append_byte(out, '-');
    ground_print(signature, constant, out);
    if (!is_boolean)
        value_print(signature->reader.values, value, append_byte(out, '='));
}

void atom_print(const Signature *signature, uint32_t atom, GString *out) {
    g_assert(atom < atom_count(signature));
    const Constant *constant = constant_at(signature, atom_owner(signature, atom));
    ground_print_atom(signature, ground_at(signature, atom_owner(signature, atom)),
                      sort_member(constant->domain, atom - constant->first_atom), out);
}

char *atom_text(const Signature *signature, uint32_t atom) {
    GString *out = g_string_new(NULL);
    atom_print(signature, atom, out);
    return g_string_free(out, FALSE);
}
