#include "run/lifted/delta.h"

// A wider conjunction is not repeated beside each of its parts' deltas, which would be quadratic.
enum { WIDEST_REPEATED = 32 };

// A formula at each version, so that the two copies of a part are made once.
typedef struct {
    const Form *at[2];
} Pair;

static Pair part_of(Pair whole, uint32_t position) {
    return (Pair){{whole.at[0]->arguments[position], whole.at[1]->arguments[position]}};
}

static bool may_be_name(const Form *term) {
    const Sort *sort = form_sort(term);
    bool may = false;
    for (uint32_t i = 0; sort && sort->positions && !may && i < sort->members->len; i++)
        may = !value_is_integer(sort_member(sort, i)) && sort_member(sort, i) != VALUE_NONE;
    return may;
}

// As in `n>0 & 6//n=X`, a part can rely on a guard beside it. A delta would read that part without
// its guard, so it leaves the part out.
static bool may_need_guard(const Form *form) {
    bool is_arithmetic = form->kind == FORM_ARITHMETIC;
    bool takes_numbers =
        is_arithmetic || (form->kind == FORM_COMPARISON &&
                          (form->relation == RELATION_LESS || form->relation == RELATION_AT_MOST));
    bool may = is_arithmetic && arithmetic_divides(form->operation) &&
               form->arguments[1]->kind != FORM_VALUE;
    for (uint32_t i = 0; !may && i < form->count; i++)
        may = (takes_numbers && may_be_name(form->arguments[i])) ||
              may_need_guard(form->arguments[i]);
    return may;
}

static const Form *if_safe(const Form *formula) {
    return may_need_guard(formula) ? form_truth(true) : formula;
}

// The weight of the innermost sum around the form is the one register without a sort.
static bool mentions_weight(const Form *form) {
    bool mentions = form->kind == FORM_REGISTER && !form->variable->sort;
    for (uint32_t i = 0; !mentions && form->kind != FORM_SUM && i < form->count; i++)
        mentions = mentions_weight(form->arguments[i]);
    return mentions;
}

static const Form *delta(Pool *pool, Pair formula, bool rising);

// Adds the ways in which a term or a literal can come to differ.
static void add_causes(Pool *pool, Pair pair, GPtrArray *causes) {
    const Form *after = pair.at[VERSION_AFTER];
    if (after->kind == FORM_SUM) {
        FOR_INDEX (rising, 2)
            list_add(causes,
                     form_exists(pool, after->registers, delta(pool, part_of(pair, 0), rising)));
        return;
    }
    if (after->kind == FORM_READ)
        list_add(causes, form_touched(pool, after));
    FOR_INDEX (i, after->count)
        add_causes(pool, part_of(pair, i), causes);
}

// One conjunct changes, and all are true in the version in which the whole is.
static const Form *conjunction_delta(Pool *pool, Pair formula, bool rising) {
    const Form *whole = formula.at[rising];
    // Only its equation can bind a weight, so the tests on it are left out with that.
    bool loses_weight = false;
    FOR_INDEX (i, whole->count)
        loses_weight |= mentions_weight(whole->arguments[i]) && may_need_guard(whole->arguments[i]);
    g_autoptr(GPtrArray) ways = g_ptr_array_new();
    FOR_INDEX (changed, whole->count) {
        g_autoptr(GPtrArray) way = g_ptr_array_new();
        list_add(way, delta(pool, part_of(formula, changed), rising));
        for (uint32_t i = 0; whole->count <= WIDEST_REPEATED && i < whole->count; i++) {
            if (i != changed && !(loses_weight && mentions_weight(whole->arguments[i])))
                list_add(way, if_safe(whole->arguments[i]));
        }
        list_add(ways, form_all(pool, way));
    }
    const Form *any = form_any(pool, ways);
    return whole->count <= WIDEST_REPEATED ? any : form_and(pool, any, if_safe(whole));
}

static const Form *delta(Pool *pool, Pair formula, bool rising) {
    const Form *after = formula.at[VERSION_AFTER];
    if (after == formula.at[VERSION_BEFORE])
        return form_truth(false);
    if (after->kind == FORM_NOT)
        return delta(pool, part_of(formula, 0), !rising);
    if (after->kind == FORM_AND)
        return conjunction_delta(pool, formula, rising);
    if (after->kind == FORM_EXISTS)
        return form_exists(pool, after->registers, delta(pool, part_of(formula, 0), rising));
    g_autoptr(GPtrArray) causes = g_ptr_array_new();
    add_causes(pool, formula, causes);
    return form_and(
        pool, form_any(pool, causes),
        if_safe(form_and(pool, formula.at[rising], form_not(pool, formula.at[!rising]))));
}

const Form *delta_of(Pool *pool, const Form *formula, bool rising) {
    const Form *after = form_at(pool, formula, VERSION_AFTER);
    return delta(pool, (Pair){{form_at(pool, after, VERSION_BEFORE), after}}, rising);
}
