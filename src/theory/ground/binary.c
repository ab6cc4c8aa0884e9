// Compares two constants, one of them of a wide range, by the bits of their values. The bits are
// gates that all the comparisons of a constant share, so each comparison is logarithmic in the
// range.
#include "theory/ground/grounder.h"

#include "theory/ground/numbers.h"

// The condition that the constant is `none`, and then its bits from the lowest. Empty if it can be
// another name.
static GArray *bits_new(Grounder *grounder, uint32_t constant, uint32_t step) {
    const Sort *domain = constant_at(grounder->theory->signature, constant)->domain;
    uint32_t width = number_width(domain);
    GArray *bits = indices_new();
    if (width == 0)
        return bits;
    grounder_spend(grounder, sort_size(domain));
    g_autofree Lit *values = g_new(Lit, sort_size(domain));
    FOR_INDEX (position, sort_size(domain))
        values[position] = ground_atom(grounder, constant, position, step);
    uint32_t none = sort_position(domain, VALUE_NONE);
    indices_add(bits, none == NO_INDEX ? LIT_FALSE : values[none]);
    FOR_INDEX (significance, width)
        indices_add(bits, number_bit(grounder->circuit, domain, values, significance));
    return bits;
}

// NULL if the term is not a constant of numbers, at a step of the path.
static const GArray *bits_of(Grounder *grounder, const Expr *reference) {
    Value name = 0;
    uint32_t constant = ground_constant(grounder, reference, &name);
    uint32_t step = constant == NO_INDEX ? NO_INDEX : ground_step(grounder, reference, constant);
    if (step == NO_INDEX)
        return NULL;
    gpointer key = GSIZE_TO_POINTER((gsize)step << 32 | constant);
    GArray *bits = g_hash_table_lookup(grounder->bits, key);
    if (!bits)
        g_hash_table_insert(grounder->bits, key, bits = bits_new(grounder, constant, step));
    return bits->len > 0 ? bits : NULL;
}

// The shorter number is extended by its sign.
static Lit is_less(Circuit *circuit, const GArray *left, const GArray *right) {
    uint32_t end = MAX(left->len, right->len);
    Lit less = LIT_FALSE;
    for (uint32_t i = 1; i < end; i++) {
        bool is_sign = i + 1 == end;
        Lit low = lit_flip(indices_at(left, MIN(i, left->len - 1)), !is_sign);
        Lit high = lit_flip(indices_at(right, MIN(i, right->len - 1)), is_sign);
        less = circuit_or(circuit, circuit_and(circuit, low, high),
                          circuit_and(circuit, circuit_or(circuit, low, high), less));
    }
    return less;
}

Lit ground_binary_comparison(Grounder *grounder, const Expr *comparison) {
    const Expr *lower = comparison->arguments[comparison->comparison->swapped];
    const Expr *upper = comparison->arguments[!comparison->comparison->swapped];
    if (!expr_is_order_comparison(comparison) || !expr_is_plain_constant(lower) ||
        !expr_is_plain_constant(upper) ||
        MAX(sort_size(lower->family->domain), sort_size(upper->family->domain)) < WIDE_NUMBER)
        return NO_LIT;
    const GArray *left = bits_of(grounder, lower);
    const GArray *right = bits_of(grounder, upper);
    if (!left || !right)
        return NO_LIT;
    Circuit *circuit = grounder->circuit;
    Lit are_numbers =
        circuit_and(circuit, lit_not(indices_at(left, 0)), lit_not(indices_at(right, 0)));
    if (comparison->comparison->relation == RELATION_LESS)
        return circuit_and(circuit, are_numbers, is_less(circuit, left, right));
    // `none` is at most itself.
    return circuit_or(circuit,
                      circuit_and(circuit, are_numbers, lit_not(is_less(circuit, right, left))),
                      circuit_and(circuit, indices_at(left, 0), indices_at(right, 0)));
}
