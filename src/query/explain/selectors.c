#include "query/explain/selectors.h"

static Lit shift_input(void *context, Node input, Lit own) {
    const RuleEncoding *laid = context;
    (void)own;
    return theory_input(laid->theory, input.atom, input.step + laid->offset);
}

static bool exists_at(const Signature *signature, uint32_t constant, uint32_t step,
                      uint32_t length) {
    return step < length || !kind_is_action(constant_kind(signature, constant));
}

RuleEncoding *rule_encoding_new(Pool *pool, const Theory *theory, Solver solver, uint32_t length) {
    RuleEncoding *laid = POOL_NEW(pool, RuleEncoding);
    *laid = (RuleEncoding){theory, encoder_new(pool, theory->circuit, solver),
                           rewriter_new(pool, theory->circuit, shift_input, laid), 0};
    g_autoptr(GArray) values = indices_new();
    FOR_INDEX (step, length + 1) {
        FOR_INDEX (index, constant_count(theory->signature)) {
            const Constant *constant = constant_at(theory->signature, index);
            bool repeated = step > 0 && constant->family->kind == KIND_RIGID;
            if (repeated || sort_size(constant->domain) <= 2 || theory->fixed[index] != NO_INDEX ||
                !exists_at(theory->signature, index, step, length))
                continue;
            values->len = 0;
            FOR_INDEX (position, sort_size(constant->domain))
                indices_add(values, theory_atom(theory, constant->first_atom + position, step));
            encoder_require_one(laid->encoder, values);
        }
    }
    return laid;
}

Lit rule_encoding_body(RuleEncoding *laid, const Rule *rule, uint32_t step) {
    uint32_t offset = step - rule_head_step(rule);
    if (offset == 0)
        return rule->body;
    if (offset != laid->offset)
        fold_reset(laid->shifter);
    laid->offset = offset;
    return fold_lit(laid->shifter, rule->body);
}

// A narrative leaves an exogenous action only the value that it names, and false or none. That it
// has the former is a premise, so that a conflict can quote the line.
static bool is_overridden(const Theory *theory, const Rule *rule, const bool *named) {
    if (!named || !rule_is_exogeneity(theory, rule) || named[rule->atom])
        return false;
    uint32_t index = atom_owner(theory->signature, rule->atom);
    return rule->atom != constant_at(theory->signature, index)->first_atom +
                             constant_null(theory->signature, index);
}

static void add_rules_at(RuleEncoding *laid, uint32_t step, Timing timing,
                         const Selectors *selectors, Lit *causes) {
    const Theory *theory = laid->theory;
    FOR_INDEX (i, theory->rules->len) {
        const Rule *rule = &AT(theory->rules, Rule, i);
        if (rule->law->timing != timing || is_overridden(theory, rule, selectors->named))
            continue;
        Lit body = rule_encoding_body(laid, rule, step);
        if (rule->atom != ATOM_FALSE)
            causes[rule->atom] = circuit_or(theory->circuit, causes[rule->atom], body);
        if (rule->defeasible)
            continue;
        Lit guard = selectors->for_rule(selectors->context, rule, step);
        if (rule->atom == ATOM_FALSE)
            encoder_require(laid->encoder, guard, lit_not(body));
        else
            SAT_CLAUSE(laid->encoder->sat, lit_not(guard), lit_not(encode(laid->encoder, body)),
                       encode(laid->encoder, theory_atom(theory, rule->atom, step)));
    }
}

void rule_encoding_add_rules(RuleEncoding *laid, uint32_t length, const Selectors *selectors) {
    const Signature *signature = laid->theory->signature;
    FOR_INDEX (step, length + 1) {
        g_autofree Lit *causes = g_new0(Lit, atom_count(signature) + 1);
        if (step > 0)
            add_rules_at(laid, step, TIMING_DYNAMIC, selectors, causes);
        add_rules_at(laid, step, TIMING_STATIC, selectors, causes);
        if (step < length)
            add_rules_at(laid, step, TIMING_ACTION, selectors, causes);
        FOR_INDEX (atom, atom_count(signature)) {
            uint32_t constant = atom_owner(signature, atom);
            bool is_free = step == 0 && kind_is_simple(constant_kind(signature, constant));
            if (is_free || causes[atom] == LIT_TRUE ||
                !exists_at(signature, constant, step, length))
                continue;
            Lit guard = selectors->for_cause(selectors->context, atom, step);
            SAT_CLAUSE(laid->encoder->sat, lit_not(guard),
                       lit_not(encode(laid->encoder, theory_atom(laid->theory, atom, step))),
                       encode(laid->encoder, causes[atom]));
        }
    }
}
