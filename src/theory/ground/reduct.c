// Grounds the parts of a recursive law that must be derived, as inputs of their own (see Rule).
#include "theory/ground/grounder.h"

static bool is_recursive(const Grounder *grounder, uint32_t constant) {
    return grounder
        ->recursive_families[constant_at(grounder->theory->signature, constant)->family->index];
}

Lit reduct_atom(Grounder *grounder, const Expr *reference, uint32_t constant, uint32_t position) {
    if (!grounder->recursive_families || !is_recursive(grounder, constant) ||
        (reference->dependence != DEPENDS_POSITIVELY &&
         reference->dependence != DEPENDS_ON_FALSITY))
        return NO_LIT;
    // The atom of `-c` stands under its negation.
    bool is_negated = reference->dependence == DEPENDS_ON_FALSITY;
    uint32_t atom = constant_atom(grounder->theory->signature, constant, position ^ is_negated);
    return lit_flip(grounder->theory->ruled_out[atom]
                        ? LIT_FALSE
                        : circuit_input(grounder->circuit, atom, STEP_DERIVED),
                    is_negated);
}

static void add_constant(Grounder *grounder, const Expr *reference) {
    const Signature *signature = grounder->theory->signature;
    uint32_t step = reference->dependence == DEPENDS_POSITIVELY ? STEP_VALUED : STEP_NONMONOTONE;
    Cases names = ground_reference(grounder, reference);
    FOR_INDEX (i, names.count) {
        Case name = case_at(grounder->cases, names, i);
        uint32_t constant = constant_named(signature, name.value);
        if (constant != NO_INDEX && is_recursive(grounder, constant))
            gate_add(grounder->circuit,
                     circuit_implies(grounder->circuit, name.when,
                                     circuit_input(grounder->circuit,
                                                   constant_atom(signature, constant, 0), step)));
    }
    grounder->cases->len = names.first;
}

// The condition of a count is a formula, which sees to its own constants.
static void add_term(Grounder *grounder, const Expr *term, bool is_subject) {
    if (term->kind == EXPR_COUNT) {
        if (expr_weight(term)) {
            FOR_BINDINGS (grounder, term->variable, NULL)
                add_term(grounder, term->arguments[term->count - 1], false);
        }
        return;
    }
    FOR_INDEX (i, term->count)
        add_term(grounder, term->arguments[i], false);
    if (term->dependence == DEPENDS_NONMONOTONELY ||
        (term->dependence == DEPENDS_POSITIVELY && !is_subject))
        add_constant(grounder, term);
}

Lit reduct_operands(Grounder *grounder, const Expr *formula, Lit truth) {
    if (!grounder->recursive_families || truth == LIT_FALSE)
        return truth;
    uint32_t opened = gate_open(grounder->circuit);
    gate_add(grounder->circuit, truth);
    FOR_INDEX (i, formula->count)
        add_term(grounder, formula->arguments[i], formula->kind == EXPR_ATOM && i == 0);
    return gate_close_and(grounder->circuit, opened);
}
