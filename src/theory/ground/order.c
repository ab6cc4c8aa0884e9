// Compares a constant of a wide range with a number, by the order encoding: "c is at least v" is a
// gate over "c is v" and "c is at least the next value". All the comparisons of a constant share
// that chain, so together they are linear in its range and not quadratic.
#include "theory/ground/grounder.h"

#include "theory/ground/tuning.h"

typedef struct {
    int64_t value;
    Lit lit;
} Bound;

static int compare_bounds(gconstpointer left, gconstpointer right) {
    int64_t first = ((const Bound *)left)->value;
    int64_t second = ((const Bound *)right)->value;
    return (first > second) - (first < second);
}

// For each value v, in order, the condition that `sign` times the constant is at least v. Empty if
// the constant can be a name other than `none`.
static GArray *chain_new(Grounder *grounder, uint32_t constant, uint32_t step, int sign) {
    const Sort *domain = constant_at(grounder->theory->signature, constant)->domain;
    GArray *chain = ARRAY_OF(Bound);
    grounder_spend(grounder, sort_size(domain));
    FOR_INDEX (position, sort_size(domain)) {
        Value value = sort_member(domain, position);
        if (value_is_integer(value))
            APPEND(chain, Bound, sign * value_integer(value),
                   ground_atom(grounder, constant, position, step));
        else if (value != VALUE_NONE)
            return g_array_set_size(chain, 0);
    }
    g_array_sort(chain, compare_bounds);
    for (uint32_t i = chain->len; i-- > 1;)
        AT(chain, Bound, i - 1).lit =
            circuit_or(grounder->circuit, AT(chain, Bound, i - 1).lit, AT(chain, Bound, i).lit);
    return chain;
}

static const GArray *chain_of(Grounder *grounder, uint32_t constant, uint32_t step, int sign) {
    gpointer key = GSIZE_TO_POINTER((gsize)step << 32 | (gsize)constant << 1 | (sign < 0));
    GArray *chain = g_hash_table_lookup(grounder->chains, key);
    if (!chain)
        g_hash_table_insert(grounder->chains, key,
                            chain = chain_new(grounder, constant, step, sign));
    return chain;
}

// A comparison that most values satisfy is the denial of the others, from which unit propagation
// rules them out.
static Lit at_least(Grounder *grounder, uint32_t constant, uint32_t step, int sign, int64_t least) {
    const GArray *chain = chain_of(grounder, constant, step, sign);
    uint32_t low = 0;
    for (uint32_t high = chain->len; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (AT(chain, Bound, middle).value < least)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == chain->len)
        return chain->len == 0 ? NO_LIT : LIT_FALSE;
    uint32_t none =
        sort_position(constant_at(grounder->theory->signature, constant)->domain, VALUE_NONE);
    if (low == 0)
        return none == NO_INDEX ? LIT_TRUE : lit_not(ground_atom(grounder, constant, none, step));
    return 2 * low >= chain->len || none != NO_INDEX
               ? AT(chain, Bound, low).lit
               : lit_not(
                     AT(chain_of(grounder, constant, step, -sign), Bound, chain->len - low).lit);
}

Lit ground_order_comparison(Grounder *grounder, const Expr *comparison) {
    const Expr *lower = comparison->arguments[comparison->comparison->swapped];
    const Expr *upper = comparison->arguments[!comparison->comparison->swapped];
    int sign = upper->kind == EXPR_CONSTANT ? 1 : -1;
    const Expr *reference = sign > 0 ? upper : lower;
    const Expr *number = sign > 0 ? lower : upper;
    if (!expr_is_order_comparison(comparison) || reference->kind != EXPR_CONSTANT ||
        sort_size(reference->family->domain) <= MOST_VALUES_UNCHAINED ||
        (number->reads & READS_CONSTANT) || !expr_has_plain_arguments(reference))
        return NO_LIT;
    Value name = 0;
    uint32_t constant = ground_constant(grounder, reference, &name);
    uint32_t step = constant == NO_INDEX ? NO_INDEX : ground_step(grounder, reference, constant);
    Value bound = ground_value(grounder, number);
    if (step == NO_INDEX || !value_is_integer(bound))
        return NO_LIT;
    return at_least(grounder, constant, step, sign,
                    sign * value_integer(bound) +
                        (comparison->comparison->relation == RELATION_LESS));
}
