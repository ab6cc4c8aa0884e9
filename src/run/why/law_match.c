#include "run/why/law_match.h"

// Binds the variables so that the conjuncts hold, if that can be done.
static bool bind_to_hold(Match *match) {
    g_autoptr(Pool) scratch = pool_new();
    match->bindings.bound = 0;
    return match->stepper->solve(match->stepper, expr_all(scratch, match->conjuncts, NO_SPAN),
                                 match->variables, &match->bindings);
}

static void add_equation(Match *match, const Expr *term, Value value) {
    list_add(match->conjuncts,
             expr_equation(match->pool, term, expr_value(match->pool, value, NO_SPAN), NO_SPAN));
}

// Looks in a head for a literal that can be the atom, and binds the law's variables so that it is.
static bool match_head(Match *match, const Expr *head, bool negated) {
    Ground constant = match->atom.constant;
    if (head->kind != EXPR_ATOM) {
        if (head->kind == EXPR_EXISTS)
            list_add(match->variables, head->variable);
        FOR_INDEX (i, head->count) {
            if (match_head(match, head->arguments[i], negated != (head->kind == EXPR_NOT)))
                return true;
        }
        if (head->kind == EXPR_EXISTS)
            g_ptr_array_remove(match->variables, (Variable *)head->variable);
        return false;
    }
    const Expr *reference = head->arguments[0];
    Value value = match->atom.value;
    if ((reference->kind == EXPR_CONSTANT && reference->family != constant.family) ||
        (negated && value > VALUE_TRUE))
        return false;
    g_ptr_array_set_size(match->conjuncts, 0);

    FOR_INDEX (i, reference->count)
        add_equation(match, reference->arguments[i],
                     reference->kind == EXPR_CONSTANT
                         ? constant.arguments[i]
                         : ground_name(match->stepper->description->signature, constant));
    add_equation(match, head->arguments[1], !negated ? value : VALUE_TRUE - value);
    return bind_to_hold(match);
}

// A quick look, as every law is asked about every atom that is explained.
static bool may_cause(const Expr *head, const Family *family) {
    const Expr *literal = head->kind == EXPR_NOT ? head->arguments[0] : head;
    return literal->kind != EXPR_ATOM || literal->arguments[0]->kind != EXPR_CONSTANT ||
           literal->arguments[0]->family == family;
}

bool match_law(Pool *pool, Stepper *stepper, const Law *law, Fact atom, Match *match) {
    if (law->form != LAW_CAUSAL || !may_cause(law->head, atom.constant.family))
        return false;
    *match = (Match){pool, stepper, law, atom, pool_list(pool), pool_list(pool), {0}};
    g_ptr_array_extend(match->variables, law->variables, NULL, NULL);
    return match_head(match, law->head, false);
}

// All at once if that can be done, or else half by half.
static void keep_conditions(Match *match, void *const *conditions, uint32_t count,
                            GPtrArray *failing, uint32_t most) {
    uint32_t kept = match->conjuncts->len;
    if (count == 0 || failing->len >= most)
        return;
    FOR_INDEX (i, count)
        list_add(match->conjuncts, conditions[i]);
    if (bind_to_hold(match))
        return;
    g_ptr_array_set_size(match->conjuncts, (int)kept);
    if (count == 1) {
        list_add(failing, conditions[0]);
        return;
    }
    keep_conditions(match, conditions, count / 2, failing, most);
    keep_conditions(match, conditions + count / 2, count - count / 2, failing, most);
}

GPtrArray *match_body(Match *match, uint32_t most) {
    g_autoptr(GPtrArray) body = expr_conjuncts(match->law->body);
    GPtrArray *failing = pool_list(match->pool);
    keep_conditions(match, body->pdata, body->len, failing, most);
    bind_to_hold(match);
    return failing;
}
