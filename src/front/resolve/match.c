#include "front/resolve/match.h"

bool expr_match(const Signature *signature, const Expr *pattern, Value value, Bindings *bindings) {
    if (pattern->kind == EXPR_VALUE)
        return pattern->value == value;
    if (pattern->kind == EXPR_VARIABLE) {
        const Variable *variable = pattern->variable;
        if (bindings->bound & slot_of(variable))
            return bindings->of[variable->slot] == value;
        bindings->bound |= slot_of(variable);
        bindings->of[variable->slot] = value;
        return sort_has(variable->sort, value);
    }
    if (pattern->kind != EXPR_OBJECT)
        return true;
    const Symbol *symbol =
        value_is_integer(value) ? NULL : value_symbol(signature->reader.values, value);
    if (!symbol || symbol->name != pattern->name || symbol->arity != pattern->count)
        return false;
    FOR_INDEX (i, pattern->count) {
        if (!expr_match(signature, pattern->arguments[i], symbol->arguments[i], bindings))
            return false;
    }
    return true;
}

bool expr_match_ground(const Signature *signature, const Expr *pattern, Ground constant,
                       Bindings *bindings) {
    if (pattern->kind != EXPR_OBJECT)
        return pattern->kind == EXPR_ANY ||
               expr_match(signature, pattern, ground_name(signature, constant), bindings);
    bool all = constant.family->name == pattern->name && constant.family->arity == pattern->count;
    for (uint32_t i = 0; all && i < pattern->count; i++)
        all = expr_match(signature, pattern->arguments[i], constant.arguments[i], bindings);
    return all;
}

// Whether the pattern is ground under `bindings`. If so, `value` is set to its value, or to
// VALUE_UNDEFINED if no such term was ever interned.
static bool is_ground(const Values *values, const Expr *pattern, const Bindings *bindings,
                      Value *value) {
    if (pattern->kind == EXPR_VALUE ||
        (pattern->kind == EXPR_VARIABLE && (bindings->bound & pattern->free))) {
        *value =
            pattern->kind == EXPR_VALUE ? pattern->value : bindings->of[pattern->variable->slot];
        return true;
    }
    Value arguments[MOST_ARGUMENTS];
    if (pattern->kind != EXPR_OBJECT)
        return false;
    FOR_INDEX (i, pattern->count) {
        if (!is_ground(values, pattern->arguments[i], bindings, &arguments[i]))
            return false;
    }
    const Symbol *symbol = values_find(values, pattern->name, arguments, pattern->count);
    *value = symbol ? symbol->value : VALUE_UNDEFINED;
    return true;
}

GArray *pattern_candidates(const Signature *signature, const Expr *pattern,
                           const Bindings *bindings) {
    GArray *constants = indices_new();
    Value name = 0;
    if (is_ground(signature->reader.values, pattern, bindings, &name)) {
        if (constant_named(signature, name) != NO_INDEX)
            indices_add(constants, constant_named(signature, name));
    } else if (pattern->kind == EXPR_OBJECT) {
        const Family *family = signature_family(signature, pattern->name, pattern->count);
        if (family)
            g_array_append_vals(constants, family->constants->data, family->constants->len);
    } else {
        FOR_EACH (const Family, family, signature->families)
            g_array_append_vals(constants, family->constants->data, family->constants->len);
    }
    return constants;
}
