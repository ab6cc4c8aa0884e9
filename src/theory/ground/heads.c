// Grounds the head of a law into effects. A ground head must reduce to a conjunction of atoms: only
// then is the description definite, and its completion exact (Giunchiglia, Lee, Lifschitz, McCain
// and Turner, "Nonmonotonic causal theories", 2004).
#include "theory/ground/laws.h"

static void add_effect(LawGrounder *laws, uint32_t atom, Lit when) {
    Effect effect = {.atom = atom, .when = when, .law = laws->law};
    if (when != LIT_FALSE)
        g_array_append_val(laws->effects, effect);
}

// The first effect is covered by the instance that was charged for the binding.
static void charge_effects(LawGrounder *laws, uint64_t effects) {
    if (effects > 1)
        grounder_spend(laws->grounder, effects - 1);
}

static void report_indefinite(LawGrounder *laws, const Expr *head, const char *what) {
    if (!laws->indefinite)
        report_error(laws->theory->diagnostics, head->span,
                     "%s cannot be caused; expected atoms joined by '&', or use 'constraint'",
                     what);
    laws->indefinite = true;
}

static uint32_t head_atom(LawGrounder *laws, const Expr *head, Value name, Value value,
                          bool negated) {
    const Signature *signature = laws->theory->signature;
    uint32_t index = constant_named(signature, name);
    const Constant *constant = index == NO_INDEX ? NULL : constant_at(signature, index);
    if (!constant || !sort_has(constant->domain, value))
        return negated ? ATOM_NOT_OUTSIDE : ATOM_OUTSIDE;
    if (negated) {
        bool boolean = constant->domain == signature->boolean ||
                       (value == VALUE_TRUE && sort_has(constant->domain, VALUE_FALSE));
        if (!boolean)
            report_indefinite(laws, head, "that a constant does not have a value");
        else
            value = value == VALUE_TRUE ? VALUE_FALSE : VALUE_TRUE;
    }
    return constant->first_atom + sort_position(constant->domain, value);
}

static void add_atom(LawGrounder *laws, const Expr *head, bool negated) {
    Grounder *grounder = laws->grounder;
    Lit operands = reduct_operands(grounder, head, LIT_TRUE);
    Cases names = ground_reference(grounder, head->arguments[0]);
    Cases values = ground_term(grounder, head->arguments[1]);
    charge_effects(laws, (uint64_t)names.count * values.count);
    for (uint32_t i = 0; i < names.count && grounder_can_go_on(grounder); i++) {
        FOR_INDEX (j, values.count) {
            Case name = case_at(grounder->cases, names, i);
            Case value = case_at(grounder->cases, values, j);
            Lit when = circuit_and(grounder->circuit,
                                   circuit_and(grounder->circuit, name.when, value.when), operands);
            Value error = value_is_error(name.value) ? name.value : value.value;
            if (value_is_error(error))
                add_effect(laws, ATOM_FALSE,
                           circuit_and(grounder->circuit, when,
                                       grounder_fault(grounder, head->span, error)));
            else
                add_effect(laws, head_atom(laws, head, name.value, value.value, negated), when);
        }
    }
    grounder->cases->len = names.first;
}

// Grounds without constant folding, so that whether a head is definite does not depend on what the
// other laws fix.
static Lit ground_unfolded(LawGrounder *laws, const Expr *formula, bool negated) {
    laws->grounder->ignores_folding = true;
    g_hash_table_remove_all(laws->grounder->memo);
    Lit lit = ground_formula(laws->grounder, formula);
    laws->grounder->ignores_folding = false;
    return lit_flip(lit, negated);
}

static void add_head(LawGrounder *laws, const Expr *head, bool negated);

// The disjuncts of a head. It is definite if one of them is true, or if at most one is open:
// neither true nor false.
typedef struct {
    Lit open;
    uint32_t open_count;
    bool satisfied;
} Alternatives;

static bool is_first_open(LawGrounder *laws, Alternatives *alternatives, const Expr *alternative,
                          bool negated) {
    Lit lit = ground_unfolded(laws, alternative, negated);
    alternatives->satisfied |= lit == LIT_TRUE;
    if (lit_is_constant(lit) || lit == alternatives->open)
        return false;
    alternatives->open = lit;
    return alternatives->open_count++ == 0;
}

static void add_disjunction(LawGrounder *laws, const Expr *head, bool negated) {
    g_assert(head->kind == EXPR_AND || head->kind == EXPR_EXISTS);
    Alternatives alternatives = {.open = NO_LIT};
    uint32_t first = laws->effects->len;
    if (head->kind == EXPR_AND) {
        FOR_INDEX (i, head->count) {
            if (is_first_open(laws, &alternatives, head->arguments[i], negated))
                add_head(laws, head->arguments[i], negated);
        }
    } else {
        FOR_BINDINGS (laws->grounder, head->variable, NULL) {
            if (is_first_open(laws, &alternatives, head->arguments[0], negated))
                add_head(laws, head->arguments[0], negated);
        }
    }
    if (alternatives.satisfied)
        laws->effects->len = first;
    else if (alternatives.open_count == 0)
        add_effect(laws, ATOM_FALSE, LIT_TRUE);
    else if (alternatives.open_count > 1)
        report_indefinite(laws, head, "a disjunction");
}

// An equivalence is definite only if one side is true or false.
static void add_equivalence(LawGrounder *laws, const Expr *head, bool negated) {
    FOR_INDEX (side, 2) {
        Lit lit = ground_unfolded(laws, head->arguments[side], false);
        if (lit_is_constant(lit)) {
            add_head(laws, head->arguments[!side], negated != (lit == LIT_FALSE));
            return;
        }
    }
    report_indefinite(laws, head, "an equivalence");
}

static void add_head(LawGrounder *laws, const Expr *head, bool negated) {
    Grounder *grounder = laws->grounder;
    if (!(head->reads & READS_CONSTANT)) {
        add_effect(laws, ATOM_FALSE, lit_flip(ground_formula(grounder, head), !negated));
    } else if (head->kind == EXPR_ATOM) {
        add_atom(laws, head, negated);
    } else if (head->kind == EXPR_NOT) {
        add_head(laws, head->arguments[0], !negated);
    } else if (head->kind == EXPR_IFF) {
        add_equivalence(laws, head, negated);
    } else if ((head->kind == EXPR_AND) == negated) {
        add_disjunction(laws, head, negated);
    } else if (head->kind == EXPR_AND) {
        FOR_INDEX (i, head->count)
            add_head(laws, head->arguments[i], false);
    } else {
        FOR_BINDINGS (grounder, head->variable, NULL)
            add_head(laws, head->arguments[0], true);
    }
}

static void add_contribution(LawGrounder *laws, Case action, Case target, Case amount) {
    Grounder *grounder = laws->grounder;
    const Signature *signature = laws->theory->signature;
    Effect effect = {constant_named(signature, target.value),
                     constant_named(signature, action.value), amount.value,
                     circuit_and(grounder->circuit,
                                 circuit_and(grounder->circuit, action.when, target.when),
                                 amount.when),
                     laws->law};
    Value error = value_is_error(target.value) ? target.value : amount.value;
    if (effect.action == NO_INDEX)
        return;
    if (value_is_error(error) || (!value_is_integer(amount.value) &&
                                  amount.value != VALUE_UNDEFINED && amount.value != VALUE_NONE))
        add_effect(laws, ATOM_FALSE,
                   circuit_and(grounder->circuit, effect.when,
                               grounder_fault(grounder, laws->law->amount->span, error)));
    else if (effect.atom == NO_INDEX || !value_is_integer(amount.value))
        add_effect(laws, ATOM_OUTSIDE, effect.when);
    else
        g_array_append_val(laws->effects, effect);
}

void ground_head(LawGrounder *laws) {
    const Law *law = laws->law;
    g_assert(law->form == LAW_CAUSAL || law->form == LAW_CONTRIBUTION);
    Grounder *grounder = laws->grounder;
    if (law->form == LAW_CAUSAL) {
        add_head(laws, law->head, false);
        return;
    }
    Cases actions = ground_reference(grounder, law->action);
    Cases targets = ground_reference(grounder, law->head);
    Cases amounts = ground_term(grounder, law->amount);
    uint64_t pairs = MIN((uint64_t)actions.count * targets.count, UINT32_MAX);
    charge_effects(laws, pairs * amounts.count);
    FOR_INDEX (i, actions.count) {
        for (uint32_t j = 0; j < targets.count && grounder_can_go_on(grounder); j++) {
            FOR_INDEX (k, amounts.count)
                add_contribution(laws, case_at(grounder->cases, actions, i),
                                 case_at(grounder->cases, targets, j),
                                 case_at(grounder->cases, amounts, k));
        }
    }
    grounder->cases->len = actions.first;
}
