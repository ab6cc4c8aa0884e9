// The rules of a counter are told apart by its old value. A solver would need quadratic time to see
// that, so only the rules that ask for the same value are compared.
#include "query/lint/disagreement.h"

enum { MOST_CONJUNCTS = 64 };

typedef struct {
    Lit value; // that the claim asks of the constant which tells the claims apart; or LIT_TRUE
    Claim rest;
} Split;

// A large conjunction may be shared by all the claims, so it is left whole.
static void add_conjuncts(const Circuit *circuit, Lit lit, uint32_t room, GArray *conjuncts) {
    Node node = circuit_node(circuit, lit_node(lit));
    if (lit_negated(lit) || node.kind != NODE_AND || node.count > room) {
        indices_add(conjuncts, lit);
        return;
    }
    FOR_INDEX (i, node.count)
        add_conjuncts(circuit, circuit_operand(circuit, node, i), room / node.count, conjuncts);
}

// If `lit` is one of many values of a constant at step 0 or 1, a number for those two; else 0.
static uint32_t subject_of(const Theory *theory, Lit lit) {
    Node node = circuit_node(theory->circuit, lit_node(lit));
    if (node.kind != NODE_INPUT || lit_negated(lit) || node.step > 1)
        return 0;
    uint32_t constant = atom_owner(theory->signature, node.atom);
    return constant_size(theory->signature, constant) > 2 ? 2 * constant + node.step + 1 : 0;
}

static uint32_t commonest_subject(const Theory *theory, const GArray *claims) {
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) conjuncts = indices_new();
    uint32_t commonest = 0, most = 0;
    FOR_INDEX (i, claims->len)
        add_conjuncts(theory->circuit, AT(claims, Claim, i).body, MOST_CONJUNCTS, conjuncts);
    FOR_INDEX (i, conjuncts->len) {
        gpointer subject = GUINT_TO_POINTER(subject_of(theory, indices_at(conjuncts, i)));
        uint32_t count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, subject)) + 1;
        g_hash_table_insert(counts, subject, GUINT_TO_POINTER(count));
        if (subject && count > most) {
            commonest = GPOINTER_TO_UINT(subject);
            most = count;
        }
    }
    return commonest;
}

static Split split_claim(const Theory *theory, Claim claim, uint32_t subject) {
    g_autoptr(GArray) conjuncts = indices_new();
    add_conjuncts(theory->circuit, claim.body, MOST_CONJUNCTS, conjuncts);
    FOR_INDEX (i, subject ? conjuncts->len : 0) {
        Lit value = indices_at(conjuncts, i);
        if (subject_of(theory, value) == subject)
            return (Split){
                value,
                {claim.atom, circuit_all(theory->circuit, g_array_remove_index(conjuncts, i))}};
    }
    return (Split){LIT_TRUE, claim};
}

static int compare_heads(gconstpointer left, gconstpointer right) {
    return compare_indices(&((const Claim *)left)->atom, &((const Claim *)right)->atom);
}

static int compare_values(gconstpointer left, gconstpointer right) {
    return compare_indices(&((const Split *)left)->value, &((const Split *)right)->value);
}

static Lit two_heads_fire(Circuit *circuit, GArray *claims) {
    g_array_sort(claims, compare_heads);
    uint32_t opened = gate_open(circuit);
    Lit fires = LIT_FALSE;
    FOR_INDEX (i, claims->len) {
        fires = circuit_or(circuit, fires, AT(claims, Claim, i).body);
        if (i + 1 < claims->len && AT(claims, Claim, i + 1).atom == AT(claims, Claim, i).atom)
            continue;
        gate_add(circuit, fires);
        fires = LIT_FALSE;
    }
    return lit_not(gate_close_at_most_one(circuit, opened));
}

Lit disagreement_among(const Theory *theory, GArray *claims) {
    Circuit *circuit = theory->circuit;
    uint32_t subject = commonest_subject(theory, claims);
    g_autoptr(GArray) splits = ARRAY_OF(Split);
    Lit unsplit_fires = LIT_FALSE;
    FOR_INDEX (i, claims->len) {
        Split split = split_claim(theory, AT(claims, Claim, i), subject);
        if (split.value == LIT_TRUE)
            unsplit_fires = circuit_or(circuit, unsplit_fires, split.rest.body);
        else
            g_array_append_val(splits, split);
    }
    if (splits->len == 0)
        return two_heads_fire(circuit, claims);
    g_array_sort(splits, compare_values);
    g_autoptr(GArray) group = ARRAY_OF(Claim);
    uint32_t opened = gate_open(circuit);
    gate_add(circuit, circuit_and(circuit, unsplit_fires, two_heads_fire(circuit, claims)));
    FOR_INDEX (i, splits->len) {
        Split split = AT(splits, Split, i);
        g_array_append_val(group, split.rest);
        if (i + 1 < splits->len && AT(splits, Split, i + 1).value == split.value)
            continue;
        gate_add(circuit, circuit_and(circuit, split.value, two_heads_fire(circuit, group)));
        group->len = 0;
    }
    return gate_close_or(circuit, opened);
}
