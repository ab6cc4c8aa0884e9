// A ground head must come down to a conjunction of atoms: only then is the description definite,
// and its completion exact.
#include "theory/ground/laws.h"

static void add_effect(LawGrounder *work, uint32_t atom, Lit when) {
    Effect effect = {.atom = atom, .when = when, .law = work->law};
    if (when != LIT_FALSE)
        g_array_append_val(work->effects, effect);
}

// The binding has paid for one effect.
static void pay_for(LawGrounder *work, uint64_t effects) {
    if (effects > 1)
        grounder_spend(work->grounder, effects - 1);
}

static void refuse(LawGrounder *work, const Expr *head, const char *what) {
    if (!work->indefinite)
        report_error(work->theory->diagnostics, head->span,
                     "%s cannot be caused; expected atoms joined by '&', or use 'constraint'",
                     what);
    work->indefinite = true;
}

static uint32_t head_atom(LawGrounder *work, const Expr *head, Value name, Value value,
                          bool negated) {
    const Signature *signature = work->theory->signature;
    uint32_t index = constant_named(signature, name);
    const Constant *constant = index == NO_INDEX ? NULL : constant_at(signature, index);
    if (!constant || !sort_has(constant->domain, value))
        return negated ? ATOM_NOT_OUTSIDE : ATOM_OUTSIDE;
    if (negated) {
        bool boolean = constant->domain == signature->boolean ||
                       (value == VALUE_TRUE && sort_has(constant->domain, VALUE_FALSE));
        if (!boolean)
            refuse(work, head, "that a constant does not have a value");
        else
            value = value == VALUE_TRUE ? VALUE_FALSE : VALUE_TRUE;
    }
    return constant->first_atom + sort_position(constant->domain, value);
}

static void add_atom(LawGrounder *work, const Expr *head, bool negated) {
    Grounder *grounder = work->grounder;
    Cases names = ground_reference(grounder, head->arguments[0]);
    Cases values = ground_term(grounder, head->arguments[1]);
    pay_for(work, (uint64_t)names.count * values.count);
    for (uint32_t i = 0; i < names.count && grounder_can_go_on(grounder); i++) {
        FOR_INDEX (j, values.count) {
            Case name = case_at(grounder->cases, names, i);
            Case value = case_at(grounder->cases, values, j);
            Lit when = circuit_and(grounder->circuit, name.when, value.when);
            Value error = value_is_error(name.value) ? name.value : value.value;
            if (value_is_error(error))
                add_effect(work, ATOM_FALSE,
                           circuit_and(grounder->circuit, when,
                                       grounder_fault(grounder, head->span, error)));
            else
                add_effect(work, head_atom(work, head, name.value, value.value, negated), when);
        }
    }
    grounder->cases->len = names.first;
}

// True, false, or something that depends on constants. What the laws fix must not decide this.
static Lit bare_truth(LawGrounder *work, const Expr *formula, bool negated) {
    work->grounder->ignores_folding = true;
    g_hash_table_remove_all(work->grounder->memo);
    Lit lit = ground_formula(work->grounder, formula);
    work->grounder->ignores_folding = false;
    return lit_flip(lit, negated);
}

static void add_head(LawGrounder *work, const Expr *head, bool negated);

// The alternatives of a disjunction, of which all but one must be plainly false.
typedef struct {
    Lit open;
    uint32_t open_count;
    bool satisfied;
} Alternatives;

static bool is_first_open(LawGrounder *work, Alternatives *alternatives, const Expr *alternative,
                          bool negated) {
    Lit lit = bare_truth(work, alternative, negated);
    alternatives->satisfied |= lit == LIT_TRUE;
    if (lit_is_constant(lit) || lit == alternatives->open)
        return false;
    alternatives->open = lit;
    return alternatives->open_count++ == 0;
}

static void add_disjunction(LawGrounder *work, const Expr *head, bool negated) {
    Alternatives alternatives = {.open = NO_LIT};
    uint32_t first = work->effects->len;
    if (head->kind == EXPR_AND) {
        FOR_INDEX (i, head->count) {
            if (is_first_open(work, &alternatives, head->arguments[i], negated))
                add_head(work, head->arguments[i], negated);
        }
    } else {
        for (Binder binder = binder_start(work->grounder, head->variable, NULL);
             binder_next(work->grounder, &binder);) {
            if (is_first_open(work, &alternatives, head->arguments[0], negated))
                add_head(work, head->arguments[0], negated);
        }
    }
    if (alternatives.satisfied)
        work->effects->len = first;
    else if (alternatives.open_count == 0)
        add_effect(work, ATOM_FALSE, LIT_TRUE);
    else if (alternatives.open_count > 1)
        refuse(work, head, "a disjunction");
}

static void add_equivalence(LawGrounder *work, const Expr *head, bool negated) {
    FOR_INDEX (side, 2) {
        Lit lit = bare_truth(work, head->arguments[side], false);
        if (lit_is_constant(lit)) {
            add_head(work, head->arguments[!side], negated != (lit == LIT_FALSE));
            return;
        }
    }
    refuse(work, head, "an equivalence");
}

static void add_head(LawGrounder *work, const Expr *head, bool negated) {
    Grounder *grounder = work->grounder;
    if (!(head->reads & READS_CONSTANT)) {
        add_effect(work, ATOM_FALSE, lit_flip(ground_formula(grounder, head), !negated));
    } else if (head->kind == EXPR_ATOM) {
        add_atom(work, head, negated);
    } else if (head->kind == EXPR_NOT) {
        add_head(work, head->arguments[0], !negated);
    } else if (head->kind == EXPR_IFF) {
        add_equivalence(work, head, negated);
    } else if ((head->kind == EXPR_AND) == negated) {
        add_disjunction(work, head, negated);
    } else if (head->kind == EXPR_AND) {
        FOR_INDEX (i, head->count)
            add_head(work, head->arguments[i], false);
    } else {
        for (Binder binder = binder_start(grounder, head->variable, NULL);
             binder_next(grounder, &binder);)
            add_head(work, head->arguments[0], true);
    }
}

static void add_contribution(LawGrounder *work, Case action, Case target, Case amount) {
    Grounder *grounder = work->grounder;
    const Signature *signature = work->theory->signature;
    Effect effect = {constant_named(signature, target.value),
                     constant_named(signature, action.value), amount.value,
                     circuit_and(grounder->circuit,
                                 circuit_and(grounder->circuit, action.when, target.when),
                                 amount.when),
                     work->law};
    Value error = value_is_error(target.value) ? target.value : amount.value;
    if (effect.action == NO_INDEX)
        return;
    if (value_is_error(error) || (!value_is_integer(amount.value) &&
                                  amount.value != VALUE_UNDEFINED && amount.value != VALUE_NONE))
        add_effect(work, ATOM_FALSE,
                   circuit_and(grounder->circuit, effect.when,
                               grounder_fault(grounder, work->law->amount->span, error)));
    else if (effect.atom == NO_INDEX || !value_is_integer(amount.value))
        add_effect(work, ATOM_OUTSIDE, effect.when);
    else
        g_array_append_val(work->effects, effect);
}

void ground_head(LawGrounder *work) {
    const Law *law = work->law;
    Grounder *grounder = work->grounder;
    if (law->form == LAW_CAUSAL) {
        add_head(work, law->head, false);
        return;
    }
    Cases actions = ground_reference(grounder, law->action);
    Cases targets = ground_reference(grounder, law->head);
    Cases amounts = ground_term(grounder, law->amount);
    uint64_t pairs = MIN((uint64_t)actions.count * targets.count, UINT32_MAX);
    pay_for(work, pairs * amounts.count);
    FOR_INDEX (i, actions.count) {
        for (uint32_t j = 0; j < targets.count && grounder_can_go_on(grounder); j++) {
            FOR_INDEX (k, amounts.count)
                add_contribution(work, case_at(grounder->cases, actions, i),
                                 case_at(grounder->cases, targets, j),
                                 case_at(grounder->cases, amounts, k));
        }
    }
    grounder->cases->len = actions.first;
}
