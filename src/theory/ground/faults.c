// Errors in arithmetic. In `guests>0 & N=6//guests`, the case guests=0 divides by zero, and comes
// out as an input of its own. It is an error only if the formula's truth can depend on that input.
#include "theory/ground/grounder.h"
#include "theory/solver.h"

#define FAULT_STEP (NO_INDEX - 1)
// A guard that takes more to see through is taken for none.
enum { GUARD_WORK = 20000000 };

Lit grounder_fault(Grounder *grounder, Span span, Value error) {
    // The folded theory was sound, so this arises only from values that the laws rule out.
    if (!grounder->theory->folds)
        return LIT_FALSE;
    ArithmeticFault fault = {span, error};
    uint32_t index = g_array_append_val(grounder->faults, fault)->len - 1;
    // Each use is an input of its own, or a fault could cancel against its own negation.
    return circuit_input(grounder->circuit, index, FAULT_STEP - circuit_size(grounder->circuit));
}

static bool is_fault(Node node, uint32_t index) {
    return node.kind == NODE_INPUT && node.step == FAULT_STEP - index;
}

static Lit without_fault(G_GNUC_UNUSED void *context, Node input, Lit own) {
    return is_fault(input, lit_node(own)) ? LIT_FALSE : own;
}

// Requires one value of each constant that `cone` reads, and collects the faults that it does.
static void declare_inputs(const Theory *theory, Encoder *encoder, const Fold *cone,
                           GArray *faults) {
    g_autoptr(GHashTable) declared = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) values = indices_new();
    FOR_INDEX (i, cone->visited->len) {
        uint32_t index = indices_at(cone->visited, i);
        Node node = circuit_node(theory->circuit, index);
        if (is_fault(node, index))
            indices_add(faults, index);
        if (node.kind != NODE_INPUT || is_fault(node, index))
            continue;
        const Constant *constant =
            constant_at(theory->signature, atom_owner(theory->signature, node.atom));
        if (!g_hash_table_add(
                declared, GUINT_TO_POINTER(theory_input(theory, constant->first_atom, node.step))))
            continue;
        values->len = 0;
        FOR_INDEX (position, sort_size(constant->domain))
            indices_add(values, theory_atom(theory, constant->first_atom + position, node.step));
        encoder_require_one(encoder, values);
    }
}

// The node of a fault that can make `matters` true; NO_INDEX if there is none. Faults are switched
// off one by one, and the one after which it cannot be true is to blame.
static uint32_t find_live_fault(const Theory *theory, Lit matters) {
    g_autoptr(Pool) scratch = pool_new();
    Encoder *encoder = encoder_new(scratch, theory->circuit, SOLVER_AUTO);
    Fold *cone = cone_new(scratch, theory->circuit);
    GArray *faults = pool_array(scratch, sizeof(uint32_t));
    fold_node(cone, lit_node(matters));
    declare_inputs(theory, encoder, cone, faults);
    encoder_require(encoder, LIT_TRUE, matters);
    Work work = {.allowance = GUARD_WORK};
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
    if (!grounder->faultless)
        grounder->faultless = rewriter_new(grounder->pool, circuit, without_fault, NULL);
    uint32_t opened = gate_open(circuit);
    FOR_INDEX (i, count) {
        Lit plain = fold_lit(grounder->faultless, lits[i]);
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
