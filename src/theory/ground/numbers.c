#include "theory/ground/numbers.h"

uint32_t number_width(const Sort *domain) {
    uint64_t magnitudes = 0;
    FOR_INDEX (position, sort_size(domain)) {
        Value value = sort_member(domain, position);
        if (value != VALUE_NONE && !value_is_integer(value))
            return 0;
        int64_t number = value == VALUE_NONE ? 0 : value_integer(value);
        magnitudes |= (uint64_t)(number < 0 ? ~number : number);
    }
    return g_bit_storage(magnitudes) + 1;
}

bool is_wide_number(const Sort *domain) {
    return sort_size(domain) >= WIDE_NUMBER && number_width(domain) > 0;
}

Lit number_bit(Circuit *circuit, const Sort *domain, const Lit *values, uint32_t significance) {
    uint32_t opened = gate_open(circuit);
    FOR_INDEX (position, sort_size(domain)) {
        Value value = sort_member(domain, position);
        if (value != VALUE_NONE && (uint64_t)value_integer(value) >> significance & 1)
            gate_add(circuit, values[position]);
    }
    return gate_close_or(circuit, opened);
}

bool has_only_integers(const Sort *sort) {
    FOR_INDEX (position, sort_size(sort)) {
        if (!value_is_integer(sort_member(sort, position)))
            return false;
    }
    return sort->steps == STEPS_NONE;
}

bool term_is_integer(const Expr *term) {
    return term->kind == EXPR_VALUE
               ? value_is_integer(term->value)
               : term->kind == EXPR_VARIABLE && has_only_integers(term->variable->sort);
}
