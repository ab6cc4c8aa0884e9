#include "theory/barred.h"

#include "theory/fold.h"

// Each atom of a constraint is tried against the whole of it, so large ones are left to the
// engines.
enum { LARGEST_PROBED = 1024 };

bool law_only_bars_actions(const Law *law) {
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

static void rule_out(Theory *theory, uint32_t atom) {
    uint32_t index = atom_owner(theory->signature, atom);
    const Constant *constant = constant_at(theory->signature, index);
    if (theory->fixed[index] != NO_INDEX)
        return;
    theory->ruled_out[atom] = true;
    uint32_t left = 0;
    uint32_t last = 0;
    FOR_INDEX (position, sort_size(constant->domain)) {
        left += !theory->ruled_out[constant->first_atom + position];
        last = theory->ruled_out[constant->first_atom + position] ? last : position;
    }
    theory->fixed[index] = left == 1 ? last : NO_INDEX;
}

void rule_out_barred_actions(Theory *theory, uint32_t first_rule) {
    const Signature *signature = theory->signature;
    g_autoptr(Pool) scratch = pool_new();
    GArray *demands = pool_array(scratch, sizeof(Lit));
    for (uint32_t i = first_rule; i < theory->rules->len; i++)
        circuit_add_conjuncts(theory->circuit, lit_not(AT(theory->rules, Rule, i).body), demands);
    Supposition supposed = {signature, 0};
    Fold *cone = cone_new(scratch, theory->circuit);
    Fold *rewriter = rewriter_new(scratch, theory->circuit, suppose, &supposed);
    uint32_t size = circuit_size(theory->circuit);
    FOR_INDEX (i, demands->len) {
        fold_reset(cone);
        fold_node(cone, lit_node(indices_at(demands, i)));
        FOR_INDEX (j, cone->visited->len <= LARGEST_PROBED ? cone->visited->len : 0) {
            Node node = circuit_node(theory->circuit, indices_at(cone->visited, j));
            uint32_t constant =
                node.kind == NODE_INPUT ? atom_owner(signature, node.atom) : NO_INDEX;
            if (constant == NO_INDEX || !kind_is_action(constant_kind(signature, constant)) ||
                node.atom - constant_at(signature, constant)->first_atom ==
                    constant_rest(signature, constant))
                continue;
            supposed.atom = node.atom;
            fold_reset(rewriter);
            if (fold_lit(rewriter, indices_at(demands, i)) == LIT_FALSE)
                rule_out(theory, node.atom);
            circuit_truncate(theory->circuit, size);
        }
    }
}
