#include "run/law_match.h"

bool holds_in_state(Grounder *grounder, const Expr *formula) {
    grounder_restart(grounder, formula->span);
    return ground_formula(grounder, formula) == LIT_TRUE;
}

static bool keep_bindings(Grounder *grounder, Lit tests, void *found) {
    if (tests == LIT_TRUE)
        *(Bindings *)found = grounder->bindings;
    return tests != LIT_TRUE;
}

// Binds the variables so that the conjuncts hold, if that can be done.
static bool bind_to_hold(const Match *match) {
    Grounder *grounder = match->grounder;
    g_autoptr(Pool) scratch = pool_new();
    const Expr *all = expr_all(scratch, match->conjuncts, NO_SPAN);
    grounder->bindings.bound = 0;
    bool possible = holds_in_state(
        grounder, plan_formula(scratch, expr_for_some(scratch, match->variables, all)));
    if (possible) {
        Bindings found = grounder->bindings;
        Join join = plan_join(scratch, all, match->variables, ~(Slots)0);
        ground_join(grounder, &join, keep_bindings, &found);
        grounder->bindings = found;
    }
    // It must not remember the plans that are about to be freed.
    grounder_restart(grounder, NO_SPAN);
    return possible;
}

static void add_equation(Match *match, const Expr *term, Value value) {
    const Expr *sides[] = {term, expr_value(match->pool, value, NO_SPAN)};
    list_add(match->conjuncts,
             expr_new(match->pool,
                      (Expr){.kind = EXPR_COMPARISON, .comparison = comparison_named("=")}, sides,
                      2));
}

// Looks in a head for a literal that can be the atom, and binds the law's variables so that it is.
static bool match_head(Match *match, const Expr *head, bool negated) {
    const Signature *signature = match->grounder->theory->signature;
    const Constant *constant = constant_at(signature, atom_owner(signature, match->atom));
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
    Value value = sort_member(constant->domain, match->atom - constant->first_atom);
    if ((reference->kind == EXPR_CONSTANT && reference->family != constant->family) ||
        (negated && value > VALUE_TRUE))
        return false;
    g_ptr_array_set_size(match->conjuncts, 0);
    const Symbol *name = value_symbol(signature->reader.values, constant->name);
    FOR_INDEX (i, reference->count)
        add_equation(match, reference->arguments[i],
                     reference->kind == EXPR_CONSTANT ? name->arguments[i] : name->value);
    add_equation(match, head->arguments[1], !negated ? value : VALUE_TRUE - value);
    return bind_to_hold(match);
}

// A quick look, as every law is asked about every atom that is explained.
static bool may_cause(const Signature *signature, const Expr *head, uint32_t atom) {
    const Expr *literal = head->kind == EXPR_NOT ? head->arguments[0] : head;
    return literal->kind != EXPR_ATOM || literal->arguments[0]->kind != EXPR_CONSTANT ||
           literal->arguments[0]->family ==
               constant_at(signature, atom_owner(signature, atom))->family;
}

bool match_law(Pool *pool, Grounder *grounder, const Law *law, uint32_t atom, Match *match) {
    if (law->form != LAW_CAUSAL || !may_cause(grounder->theory->signature, law->head, atom))
        return false;
    *match = (Match){pool, grounder, law, atom, pool_list(pool), pool_list(pool)};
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
    GPtrArray *body = pool_list(match->pool);
    GPtrArray *failing = pool_list(match->pool);
    expr_add_conjuncts(match->law->body, body);
    keep_conditions(match, body->pdata, body->len, failing, most);
    bind_to_hold(match);
    return failing;
}
