#include "query/explain.h"

static Lit shift_input(void *context, Node input, G_GNUC_UNUSED Lit own) {
    const RuleEncoding *encoding = context;
    return theory_input(encoding->theory, input.atom, input.step + encoding->offset);
}

static bool exists_at(const Signature *signature, uint32_t constant, uint32_t step,
                      uint32_t length) {
    return step < length || !kind_is_action(constant_kind(signature, constant));
}

RuleEncoding *rule_encoding_new(Pool *pool, const Theory *theory, Solver solver, uint32_t length) {
    RuleEncoding *encoding = POOL_NEW(pool, RuleEncoding);
    *encoding = (RuleEncoding){theory, encoder_new(pool, theory->circuit, solver),
                               rewriter_new(pool, theory->circuit, shift_input, encoding), 0};

    FOR_INDEX (step, length + 1) {
        FOR_INDEX (index, constant_count(theory->signature)) {
            const Constant *constant = constant_at(theory->signature, index);
            bool repeated = step > 0 && constant->family->kind == KIND_RIGID;
            if (!repeated && sort_size(constant->domain) > 2 && theory->fixed[index] == NO_INDEX &&
                exists_at(theory->signature, index, step, length))
                theory_encode_domain(theory, encoding->encoder, index, step);
        }
    }
    return encoding;
}

Lit rule_encoding_body(RuleEncoding *encoding, const Rule *rule, uint32_t step) {
    g_assert(step >= rule_head_step(rule));
    uint32_t offset = step - rule_head_step(rule);
    if (offset == 0)
        return rule->body;
    if (offset != encoding->offset)
        fold_reset(encoding->shifter);
    encoding->offset = offset;
    return fold_lit(encoding->shifter, rule->body);
}

// In a narrative, an exogenous action is free to have only its null value and the value that the
// line names. That it does have the named value is a premise, so that a conflict can quote the
// line.
static bool is_overridden(const Theory *theory, const Rule *rule, const bool *named) {
    if (!named || !rule_is_exogeneity(theory, rule) || named[rule->atom])
        return false;
    uint32_t index = atom_owner(theory->signature, rule->atom);
    return rule->atom != constant_at(theory->signature, index)->first_atom +
                             constant_null(theory->signature, index);
}

static bool is_left_out(const Theory *theory, const Selectors *selectors, uint32_t atom,
                        uint32_t step) {
    return selectors->is_kept && step > 0 &&
           (atom == ATOM_FALSE || !selectors->is_kept[atom_owner(theory->signature, atom)]);
}

static void add_rules_at(RuleEncoding *encoding, uint32_t step, Timing timing,
                         const Selectors *selectors, Lit *causes) {
    const Theory *theory = encoding->theory;
    FOR_ELEMENT (const Rule, rule, theory->rules) {
        if (rule->law->timing != timing || is_overridden(theory, rule, selectors->named) ||
            ((rule->atom != ATOM_FALSE || timing == TIMING_STATIC) &&
             is_left_out(theory, selectors, rule->atom, step)))
            continue;
        Lit body = rule_encoding_body(encoding, rule, step);
        if (rule->atom != ATOM_FALSE)
            causes[rule->atom] = circuit_or(theory->circuit, causes[rule->atom], body);
        if (rule->defeasible)
            continue;
        Lit selector = selectors->for_rule(selectors->context, rule, step);
        if (rule->atom == ATOM_FALSE)
            encoder_require(encoding->encoder, selector, lit_not(body));
        else
            SAT_CLAUSE(encoding->encoder->sat, lit_not(selector),
                       lit_not(encode(encoding->encoder, body)),
                       encode(encoding->encoder, theory_atom(theory, rule->atom, step)));
    }
}

void rule_encoding_add_rules(RuleEncoding *encoding, uint32_t length, const Selectors *selectors) {
    const Signature *signature = encoding->theory->signature;
    FOR_INDEX (step, length + 1) {
        g_autofree Lit *causes = g_new0(Lit, atom_count(signature) + 1);
        if (step > 0)
            add_rules_at(encoding, step, TIMING_DYNAMIC, selectors, causes);
        add_rules_at(encoding, step, TIMING_STATIC, selectors, causes);
        if (step < length)
            add_rules_at(encoding, step, TIMING_ACTION, selectors, causes);
        FOR_INDEX (atom, atom_count(signature)) {
            uint32_t constant = atom_owner(signature, atom);
            bool is_free = step == 0 && kind_is_simple(constant_kind(signature, constant));
            if (is_free || causes[atom] == LIT_TRUE ||
                is_left_out(encoding->theory, selectors, atom, step) ||
                !exists_at(signature, constant, step, length))
                continue;
            Lit selector =
                selectors->for_cause ? selectors->for_cause(selectors->context, atom) : LIT_TRUE;
            SAT_CLAUSE(
                encoding->encoder->sat, lit_not(selector),
                lit_not(encode(encoding->encoder, theory_atom(encoding->theory, atom, step))),
                encode(encoding->encoder, causes[atom]));
        }
    }
}
