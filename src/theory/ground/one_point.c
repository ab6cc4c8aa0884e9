#include "theory/ground/one_point.h"

#include "theory/ground/numbers.h"
#include "theory/ground/tuning.h"

static bool has_each_value(const Sort *sort, const Sort *domain) {
    FOR_INDEX (position, sort_size(domain)) {
        if (sort_member(domain, position) != VALUE_NONE &&
            !sort_has(sort, sort_member(domain, position)))
            return false;
    }
    return true;
}

// `c`, given `c=X`; NULL if the conjunct is not of that form, or X could miss a value of c.
static const Expr *carried_constant(const Expr *conjunct, const Variable *variable) {
    if (conjunct->kind != EXPR_ATOM || !expr_is_variable(conjunct->arguments[1], variable))
        return NULL;
    const Expr *constant = conjunct->arguments[0];
    return constant->kind == EXPR_CONSTANT && constant->family->kind != KIND_ATTRIBUTE &&
                   !(constant->free & slot_of(variable)) &&
                   has_each_value(variable->sort, constant->family->domain)
               ? constant
               : NULL;
}

// `c<N`, given `c=X` and `X<N` or its negation; NULL if they are not of that form.
static const Expr *compared_directly(Pool *pool, const Variable *variable, const Expr *atom,
                                     const Expr *test) {
    bool is_negated = test->kind == EXPR_NOT;
    const Expr *comparison = is_negated ? test->arguments[0] : test;
    const Expr *constant = carried_constant(atom, variable);
    if (!constant || !expr_is_order_comparison(comparison) ||
        comparison->arguments[0]->free == comparison->arguments[1]->free ||
        !term_is_integer(comparison->arguments[0]) || !term_is_integer(comparison->arguments[1]))
        return NULL;
    const Expr *sides[2];
    FOR_INDEX (i, 2) {
        const Expr *side = comparison->arguments[i ^ comparison->comparison->swapped ^ is_negated];
        sides[i] = side->free & slot_of(variable) ? constant : side;
    }
    bool is_strict = (comparison->comparison->relation == RELATION_LESS) != is_negated;
    return expr_new(pool,
                    (Expr){.kind = EXPR_COMPARISON,
                           .comparison = comparison_named(is_strict ? "<" : "=<"),
                           .span = atom->span},
                    sides, 2);
}

static bool eliminate_from_pair(Pool *pool, GPtrArray *conjuncts, const Variable *variable) {
    uint32_t places[2];
    uint32_t count = 0;
    FOR_INDEX (i, conjuncts->len) {
        if ((((const Expr *)conjuncts->pdata[i])->free & slot_of(variable)) && count++ < 2)
            places[count - 1] = i;
    }
    for (uint32_t atom = 0; count == 2 && atom < 2; atom++) {
        const Expr *direct = compared_directly(pool, variable, conjuncts->pdata[places[atom]],
                                               conjuncts->pdata[places[!atom]]);
        if (!direct)
            continue;
        conjuncts->pdata[places[1]] = (Expr *)direct;
        g_ptr_array_remove_index(conjuncts, places[0]);
        return true;
    }
    return false;
}

// The formula with `constant` in place of the variable. NULL unless that is only ever compared with
// another number.
static const Expr *substitute(Pool *pool, const Expr *formula, const Variable *variable,
                              const Expr *constant) {
    if (!(formula->free & slot_of(variable)))
        return formula;
    if (expr_is_order_comparison(formula)) {
        bool is_second = expr_is_variable(formula->arguments[1], variable);
        const Expr *other = formula->arguments[!is_second];
        bool is_number = term_is_integer(other) ||
                         (expr_is_plain_constant(other) && number_width(other->family->domain) > 0);
        if (!expr_is_variable(formula->arguments[is_second], variable) || !is_number ||
            (other->free & slot_of(variable)))
            return NULL;
        return expr_new(
            pool, *formula,
            (const Expr *[]){is_second ? other : constant, is_second ? constant : other}, 2);
    }
    bool fits =
        formula->kind == EXPR_EXISTS
            ? !(constant->free & slot_of(formula->variable))
            : formula->kind == EXPR_NOT || formula->kind == EXPR_AND || formula->kind == EXPR_IFF;
    g_autofree const Expr **parts = g_new0(const Expr *, formula->count + 1);
    for (uint32_t i = 0; fits && i < formula->count; i++) {
        parts[i] = substitute(pool, formula->arguments[i], variable, constant);
        fits = parts[i] != NULL;
    }
    return fits ? expr_new(pool, *formula, parts, formula->count) : NULL;
}

// That the constant has a value of the sort, which has all its numbers.
static const Expr *is_at_least_minimum(Pool *pool, const Expr *constant, const Sort *sort) {
    int64_t least = INT64_MAX;
    FOR_INDEX (position, sort_size(sort))
        least = MIN(least, value_integer(sort_member(sort, position)));
    return expr_new(
        pool,
        (Expr){
            .kind = EXPR_COMPARISON, .comparison = comparison_named("=<"), .span = constant->span},
        (const Expr *[]){expr_value(pool, value_of_integer(least), constant->span), constant}, 2);
}

static bool is_arithmetic(const Expr *term) {
    return term->kind == EXPR_ARITHMETIC;
}

// This gives a comparison for each pair of constants, in place of gates for each value, so there
// must be many more values than constants. An arithmetic error in the constant's arguments would be
// reported at those comparisons.
static bool eliminate_wide(Pool *pool, GPtrArray *conjuncts, const Variable *variable) {
    if (sort_size(variable->sort) < WIDE_NUMBER || !has_only_integers(variable->sort))
        return false;
    uint32_t atom = 0;
    while (atom < conjuncts->len && !carried_constant(conjuncts->pdata[atom], variable))
        atom++;
    const Expr *constant =
        atom < conjuncts->len ? carried_constant(conjuncts->pdata[atom], variable) : NULL;
    if (!constant || !expr_is_plain_constant(constant) || expr_contains(constant, is_arithmetic) ||
        !is_wide_number(constant->family->domain) ||
        constant->family->constants->len > sort_size(variable->sort) / VALUES_PER_COMPARED_CONSTANT)
        return false;
    g_autoptr(GPtrArray) direct = g_ptr_array_new();
    FOR_INDEX (i, conjuncts->len) {
        const Expr *conjunct = i == atom
                                   ? is_at_least_minimum(pool, constant, variable->sort)
                                   : substitute(pool, conjuncts->pdata[i], variable, constant);
        if (!conjunct)
            return false;
        list_add(direct, conjunct);
    }
    memcpy(conjuncts->pdata, direct->pdata, direct->len * sizeof(gpointer));
    return true;
}

bool eliminate_variable(Pool *pool, GPtrArray *conjuncts, const Variable *variable) {
    return eliminate_from_pair(pool, conjuncts, variable) ||
           eliminate_wide(pool, conjuncts, variable);
}
