#include "theory/ground/probing.h"

#include "theory/circuit.h"

// Each atom of a constraint is tried against the whole of it, so large ones are left to the
// engines.
enum { LARGEST_PROBED = 1024, MOST_VISITS = 20000000 };

bool law_constrains_only_actions(const Law *law) {
    return law->form == LAW_CAUSAL && law->timing == TIMING_DYNAMIC &&
           !(law->head->reads & READS_CONSTANT) && !(law->body->reads & READS_FLUENT);
}

typedef struct {
    const Signature *signature;
    uint32_t atom;
} Supposition;

// An attribute has a value only if its action occurs.
static Lit suppose(void *context, Node input, Lit own) {
    const Supposition *supposed = context;
    uint32_t constant = atom_owner(supposed->signature, supposed->atom);
    uint32_t other = atom_owner(supposed->signature, input.atom);
    if (other == constant)
        return input.atom == supposed->atom ? LIT_TRUE : LIT_FALSE;
    return other == constant_at(supposed->signature, constant)->action ? LIT_TRUE : own;
}

// `lost` is by constant: how many of its values are ruled out.
static void rule_out(Theory *theory, uint32_t atom, uint32_t *lost) {
    uint32_t index = atom_owner(theory->signature, atom);
    const Constant *constant = constant_at(theory->signature, index);
    if (theory->fixed[index] != NO_INDEX || theory->ruled_out[atom])
        return;
    theory->ruled_out[atom] = true;
    if (++lost[index] + 1 < sort_size(constant->domain))
        return;
    FOR_INDEX (position, sort_size(constant->domain)) {
        if (!theory->ruled_out[constant->first_atom + position])
            theory->fixed[index] = position;
    }
}

static uint32_t visit_while_small(Fold *fold, uint32_t index, Node node) {
    (void)index;
    (void)node;
    fold->abandoned = fold->visited->len == LARGEST_PROBED;
    return 0;
}

void probe_failed_literals(Theory *theory, uint32_t first_rule) {
    const Signature *signature = theory->signature;
    g_autoptr(Pool) scratch = pool_new();
    GArray *demands = pool_array(scratch, sizeof(Lit));
    for (uint32_t i = first_rule; i < theory->rules->len; i++)
        circuit_add_conjuncts(theory->circuit, lit_not(AT(theory->rules, Rule, i).body), demands);
    Supposition supposed = {signature, 0};
    Fold *cone = fold_new(scratch, theory->circuit, visit_while_small, NULL);
    Fold *rewriter = rewriter_new(scratch, theory->circuit, suppose, &supposed);
    uint32_t size = circuit_size(theory->circuit);
    uint32_t *lost = POOL_MANY(scratch, uint32_t, constant_count(signature));
    uint64_t visits = 0;
    for (uint32_t i = 0; i < demands->len && visits < MOST_VISITS; i++) {
        fold_reset(cone);
        bool is_small = fold_node(cone, lit_node(indices_at(demands, i))) != NO_INDEX;
        visits += cone->visited->len;
        FOR_INDEX (j, is_small ? cone->visited->len : 0) {
            Node node = circuit_node(theory->circuit, indices_at(cone->visited, j));
            uint32_t constant =
                node.kind == NODE_INPUT ? atom_owner(signature, node.atom) : NO_INDEX;
            if (constant == NO_INDEX || !kind_is_action(constant_kind(signature, constant)) ||
                node.atom - constant_at(signature, constant)->first_atom ==
                    constant_null(signature, constant))
                continue;
            supposed.atom = node.atom;
            fold_reset(rewriter);
            if (fold_lit(rewriter, indices_at(demands, i)) == LIT_FALSE)
                rule_out(theory, node.atom, lost);
            visits += rewriter->visited->len;
            circuit_truncate(theory->circuit, size);
        }
    }
}
