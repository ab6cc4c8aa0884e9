// Atoms as circuit inputs, and the list of rules.
#include "theory/ground/theory.h"

Lit theory_input(const Theory *theory, uint32_t atom, uint32_t step) {
    g_assert(atom < atom_count(theory->signature));
    const Constant *constant = constant_at(theory->signature, atom_owner(theory->signature, atom));
    uint32_t size = sort_size(constant->domain);
    if (size == 1)
        return LIT_TRUE;
    bool negated = size == 2 && atom == constant->first_atom;
    return lit_flip(circuit_input(theory->circuit, atom + negated,
                                  constant->family->kind == KIND_RIGID ? 0 : step),
                    negated);
}

Lit theory_atom(const Theory *theory, uint32_t atom, uint32_t step) {
    if (theory->ruled_out[atom])
        return LIT_FALSE;
    return theory->fixed[atom_owner(theory->signature, atom)] != NO_INDEX
               ? LIT_TRUE
               : theory_input(theory, atom, step);
}

Lit theory_occurs(const Theory *theory, uint32_t action) {
    uint32_t null_position = constant_null(theory->signature, action);
    return null_position == NO_INDEX
               ? LIT_TRUE
               : lit_not(theory_atom(theory,
                                     constant_atom(theory->signature, action, null_position), 0));
}

void theory_encode_domain(const Theory *theory, Encoder *encoder, uint32_t constant,
                          uint32_t step) {
    g_autoptr(GArray) values = indices_new();
    FOR_INDEX (position, constant_size(theory->signature, constant))
        indices_add(
            values,
            theory_atom(theory, constant_atom(theory->signature, constant, position), step));
    encoder_require_one(encoder, values);
}

void theory_encode_domains(const Theory *theory, Encoder *encoder, const GArray *nodes) {
    g_assert(encoder->circuit == theory->circuit);
    g_autoptr(GHashTable) encoded = g_hash_table_new(NULL, NULL);
    FOR_VALUE (uint32_t, index, nodes) {
        Node node = circuit_node(theory->circuit, index);
        if (node.kind != NODE_INPUT)
            continue;
        // Folding may have decided the atom after this input was made.
        Lit folded = theory_atom(theory, node.atom, node.step);
        if (lit_is_constant(folded))
            encoder_require(encoder, LIT_TRUE, lit_flip(lit_of_node(index), folded == LIT_FALSE));
        uint32_t constant = atom_owner(theory->signature, node.atom);
        Lit first = theory_input(theory, constant_atom(theory->signature, constant, 0), node.step);
        if (g_hash_table_add(encoded, GUINT_TO_POINTER(first)))
            theory_encode_domain(theory, encoder, constant, node.step);
    }
}

void theory_add_rule(Theory *theory, const Law *law, uint32_t atom, Lit body, bool defeasible) {
    g_assert(atom == ATOM_FALSE || atom < atom_count(theory->signature));
    g_assert(lit_node(body) < circuit_size(theory->circuit));
    Rule rule = {law, atom, body, defeasible, LIT_FALSE};
    if (body != LIT_FALSE)
        g_array_append_val(theory->rules, rule);
}

bool theory_has_reducts(const Theory *theory) {
    FOR_ELEMENT (const Rule, rule, theory->rules) {
        if (rule->reduct)
            return true;
    }
    return false;
}

bool rule_is_exogeneity(const Theory *theory, const Rule *rule) {
    if (!rule->defeasible || rule->law->timing != TIMING_ACTION)
        return false;
    uint32_t constant = atom_owner(theory->signature, rule->atom);
    Kind kind = constant_kind(theory->signature, constant);
    bool exogenous = rule->law->form == LAW_DECLARED
                         ? kind == KIND_EXOGENOUS_ACTION
                         : rule->law->exogenous && kind != KIND_ATTRIBUTE;
    return exogenous && constant_null(theory->signature, constant) != NO_INDEX;
}
