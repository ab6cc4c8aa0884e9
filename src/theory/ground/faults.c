// Deferred arithmetic errors. In `guests>0 & N=6//guests`, the case guests=0 divides by zero. That
// case becomes a fresh input, called a fault. It is reported only if a SAT solver finds that the
// truth of the formula can depend on it, which the guard `guests>0` prevents here.
#include "theory/ground/grounder.h"
#include "theory/ground/tuning.h"
#include "theory/solver.h"

#define FAULT_STEP (NO_INDEX - 1)

Lit grounder_fault(Grounder *grounder, Span span, Value error) {
    // The folded theory is ground first and had no error, so this fault needs values that the laws
    // rule out.
    if (!grounder->theory->folds)
        return LIT_FALSE;
    ArithmeticFault fault = {span, error};
    uint32_t index = g_array_append_val(grounder->faults, fault)->len - 1;
    // The step makes the input unique. A shared input could cancel against its own negation.
    return circuit_input(grounder->circuit, index, FAULT_STEP - circuit_size(grounder->circuit));
}

static bool is_fault(Node node, uint32_t index) {
    return node.kind == NODE_INPUT && node.step == FAULT_STEP - index;
}

static Lit without_fault(G_GNUC_UNUSED void *context, Node input, Lit own) {
    return is_fault(input, lit_node(own)) ? LIT_FALSE : own;
}

// The node of a fault that can make `matters` true, or NO_INDEX. Faults are set to false one at a
// time, and the one that makes `matters` unsatisfiable is blamed.
static uint32_t find_live_fault(const Theory *theory, Lit matters) {
    g_autoptr(Pool) scratch = pool_new();
    Encoder *encoder = encoder_new(scratch, theory->circuit, SOLVER_AUTO);
    Fold *cone = cone_new(scratch, theory->circuit);
    GArray *faults = pool_array(scratch, sizeof(uint32_t));
    GArray *others = pool_array(scratch, sizeof(uint32_t));
    fold_node(cone, lit_node(matters));
    FOR_VALUE (uint32_t, index, cone->visited)
        indices_add(is_fault(circuit_node(theory->circuit, index), index) ? faults : others, index);
    theory_encode_domains(theory, encoder, others);
    encoder_require(encoder, LIT_TRUE, matters);
    Work work = {.allowance = FAULT_WORK};
    uint32_t blamed = NO_INDEX;
    for (uint32_t left = faults->len; sat_solve(encoder->sat, &work) != OUTCOME_NONE;) {
        g_assert(left > 0);
        blamed = indices_at(faults, work.stopped ? 0 : --left);
        if (work.stopped)
            break;
        SAT_CLAUSE(encoder->sat, lit_not(encode(encoder, lit_of_node(blamed))));
    }
    return blamed;
}

bool grounder_check(Grounder *grounder, Lit *lits, uint32_t count) {
    Circuit *circuit = grounder->circuit;
    if (grounder->faults->len == 0 || grounder->exhausted)
        return !grounder->exhausted;
    if (!grounder->without_faults)
        grounder->without_faults = rewriter_new(grounder->pool, circuit, without_fault, NULL);
    uint32_t opened = gate_open(circuit);
    FOR_INDEX (i, count) {
        Lit plain = fold_lit(grounder->without_faults, lits[i]);
        gate_add(circuit, lit_not(circuit_iff(circuit, lits[i], plain)));
        lits[i] = plain;
    }
    Lit matters = gate_close_or(circuit, opened);
    uint32_t live = matters == LIT_FALSE ? NO_INDEX : find_live_fault(grounder->theory, matters);
    if (live == NO_INDEX)
        return true;
    ArithmeticFault fault = AT(grounder->faults, ArithmeticFault, circuit_node(circuit, live).atom);
    report_arithmetic_error(grounder->theory->diagnostics, grounder->theory->limits, fault.span,
                            fault.error);
    return false;
}
