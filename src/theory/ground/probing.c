// Failed-literal probing on actions. If assuming one value of an action makes a constraint false,
// that value is ruled out. `nonexecutable move(X,X)` is an example. This runs before the other
// dynamic laws are ground, so that they skip the instances that need such a value.
#include "theory/ground/laws.h"

#include "theory/ground/tuning.h"

bool law_constrains_only_actions(const Law *law) {
    return law->form == LAW_CAUSAL && law->timing == TIMING_DYNAMIC &&
           !(law->head->reads & READS_CONSTANT) && !(law->body->reads & READS_FLUENT);
}

typedef struct {
    const Signature *signature;
    uint32_t atom;
} Probe;

// The probed atom makes the other values of its constant false. If that is an attribute, its action
// occurs.
static Lit substitute_probe(void *context, Node input, Lit own) {
    const Probe *probe = context;
    uint32_t constant = atom_owner(probe->signature, probe->atom);
    uint32_t other = atom_owner(probe->signature, input.atom);
    if (other == constant)
        return input.atom == probe->atom ? LIT_TRUE : LIT_FALSE;
    return other == constant_at(probe->signature, constant)->action ? LIT_TRUE : own;
}

// Rules out an atom, and fixes its constant if one value is left.
static void rule_out(Theory *theory, uint32_t atom, uint32_t *ruled_out_counts) {
    uint32_t index = atom_owner(theory->signature, atom);
    const Constant *constant = constant_at(theory->signature, index);
    if (theory->fixed[index] != NO_INDEX || theory->ruled_out[atom])
        return;
    theory->ruled_out[atom] = true;
    if (++ruled_out_counts[index] + 1 < sort_size(constant->domain))
        return;
    FOR_INDEX (position, sort_size(constant->domain)) {
        if (!theory->ruled_out[constant->first_atom + position])
            theory->fixed[index] = position;
    }
}

static uint32_t visit_while_small(Fold *fold, G_GNUC_UNUSED uint32_t index,
                                  G_GNUC_UNUSED Node node) {
    fold->abandoned = fold->visited->len == MOST_PROBED_NODES;
    return 0;
}

// Whether a node is an atom that gives an action a value other than its null value.
static bool is_occurrence(const Signature *signature, Node node) {
    if (node.kind != NODE_INPUT)
        return false;
    uint32_t constant = atom_owner(signature, node.atom);
    return kind_is_action(constant_kind(signature, constant)) &&
           node.atom - constant_at(signature, constant)->first_atom !=
               constant_null(signature, constant);
}

void probe_failed_literals(Theory *theory, uint32_t first_rule) {
    g_assert(theory->folds && first_rule <= theory->rules->len);
    const Signature *signature = theory->signature;
    g_autoptr(Pool) scratch = pool_new();
    GArray *constraints = pool_array(scratch, sizeof(Lit));
    for (uint32_t i = first_rule; i < theory->rules->len; i++) {
        g_autoptr(GArray) conjuncts =
            circuit_conjuncts(theory->circuit, lit_not(AT(theory->rules, Rule, i).body));
        g_array_append_vals(constraints, conjuncts->data, conjuncts->len);
    }
    Probe probe = {signature, 0};
    Fold *cone = fold_new(scratch, theory->circuit, visit_while_small, NULL);
    Fold *rewriter = rewriter_new(scratch, theory->circuit, substitute_probe, &probe);
    uint32_t size = circuit_size(theory->circuit);
    uint32_t *ruled_out_counts = POOL_MANY(scratch, uint32_t, constant_count(signature));
    uint64_t visits = 0;
    for (uint32_t i = 0; i < constraints->len && visits < MOST_PROBING_VISITS; i++) {
        fold_reset(cone);
        bool is_small = fold_node(cone, lit_node(indices_at(constraints, i))) != NO_INDEX;
        visits += cone->visited->len;
        if (!is_small)
            continue;
        FOR_VALUE (uint32_t, index, cone->visited) {
            Node node = circuit_node(theory->circuit, index);
            if (!is_occurrence(signature, node))
                continue;
            probe.atom = node.atom;
            fold_reset(rewriter);
            if (fold_lit(rewriter, indices_at(constraints, i)) == LIT_FALSE)
                rule_out(theory, node.atom, ruled_out_counts);
            visits += rewriter->visited->len;
            circuit_truncate(theory->circuit, size);
        }
    }
}
