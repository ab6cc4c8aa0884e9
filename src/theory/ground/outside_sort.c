// Warns of heads that can fall outside their sort. A SAT solver first tries to show that this
// cannot happen: `inc causes n=n+1` gets no warning beside `nonexecutable inc if n=9`. The solver
// is given the domains of the constants, and the constraints that share a constant with such a
// head's condition. The other laws are left out, as they can be as hard as any query.
#include "theory/ground/laws.h"
#include "theory/ground/tuning.h"

typedef struct {
    const Theory *theory;
    Encoder *encoder;
    Fold *cone;        // of all that is encoded
    bool *is_read;     // by constant: the condition of an outside effect reads it
    Lit in_transition; // assumed to switch on the constraints that are not static
} OutsideCheck;

static uint32_t reads_same_constant(Fold *fold, G_GNUC_UNUSED uint32_t index, Node node) {
    const OutsideCheck *check = fold->context;
    bool reads =
        node.kind == NODE_INPUT && check->is_read[atom_owner(check->theory->signature, node.atom)];
    FOR_OPERANDS (operand, fold->circuit, node)
        reads |= fold_result(fold, lit_node(operand));
    return reads;
}

static void encode_constraints(Pool *pool, OutsideCheck *check, const GArray *effects) {
    const Theory *theory = check->theory;
    // Each outside effect has become a constraint too, which must not count as its own guard.
    bool *is_excluded = POOL_MANY(pool, bool, theory->description->laws->len);
    FOR_VALUE (Effect, effect, effects) {
        is_excluded[effect.law->index] = true;
        fold_node(check->cone, lit_node(effect.when));
    }
    FOR_VALUE (uint32_t, index, check->cone->visited) {
        Node node = circuit_node(theory->circuit, index);
        if (node.kind == NODE_INPUT)
            check->is_read[atom_owner(theory->signature, node.atom)] = true;
    }
    Fold *is_relevant = fold_new(pool, theory->circuit, reads_same_constant, check);
    FOR_ELEMENT (const Rule, rule, theory->rules) {
        if (rule->atom != ATOM_FALSE || is_excluded[rule->law->index])
            continue;
        g_autoptr(GArray) conjuncts = circuit_conjuncts(theory->circuit, lit_not(rule->body));
        FOR_VALUE (Lit, conjunct, conjuncts) {
            if (!fold_node(is_relevant, lit_node(conjunct)))
                continue;
            fold_node(check->cone, lit_node(conjunct));
            encoder_require(check->encoder,
                            rule->law->timing == TIMING_STATIC ? LIT_TRUE : check->in_transition,
                            conjunct);
        }
    }
}

void warn_of_outside_sort(const LawGrounder *laws) {
    const Theory *theory = laws->theory;
    if (laws->outside_effects->len == 0 ||
        !diagnostics_want(theory->diagnostics, WARNING_OUTSIDE_SORT))
        return;
    uint32_t size = circuit_size(theory->circuit);
    g_autoptr(Pool) scratch = pool_new();
    Encoder *encoder = encoder_new(scratch, theory->circuit, SOLVER_AUTO);
    OutsideCheck check = {theory, encoder, cone_new(scratch, theory->circuit),
                          POOL_MANY(scratch, bool, constant_count(theory->signature)),
                          sat_variable(encoder->sat)};
    encode_constraints(scratch, &check, laws->outside_effects);
    theory_encode_domains(theory, encoder, check.cone->visited);
    Work work = {.allowance = OUTSIDE_SORT_WORK};
    FOR_VALUE (Effect, outside, laws->outside_effects) {
        bool is_static = outside.law->timing == TIMING_STATIC;
        sat_assume(encoder->sat, lit_flip(check.in_transition, is_static));
        if (encoder_solve(encoder, outside.when, &work) != OUTCOME_NONE)
            report_warning(theory->diagnostics, WARNING_OUTSIDE_SORT, outside.law->head->span,
                           "this head can fall outside its sort; %s",
                           outside.atom == ATOM_NOT_OUTSIDE ? "the law then has no effect"
                           : is_static                      ? "there is then no such state"
                                                            : "there is then no such transition");
    }
    // The order of nodes decides which of several paths is found, and a warning must not change it.
    circuit_truncate(theory->circuit, size);
}
