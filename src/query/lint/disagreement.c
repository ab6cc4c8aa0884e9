// The condition under which rules for one constant give it two values at once.
// A case split on one constant keeps the condition easy. The rules `n=V+1 after n=V` of a counter
// never fire together, but a solver needs quadratic time to see that. So rules are grouped by the
// value that their bodies require of the most common constant, and compared only within a group.
#include "query/lint/checks.h"

// A body is split into at most this many conjuncts.
enum { MOST_CONJUNCTS = 64 };

typedef struct {
    Lit value; // the atom of the split constant that the body requires; or LIT_TRUE
    GroundRule rest;
} Split;

// A large conjunction may be shared by all the rules, so it is left whole.
static void add_conjuncts(const Circuit *circuit, Lit lit, uint32_t room, GArray *conjuncts) {
    Node node = circuit_node(circuit, lit_node(lit));
    if (lit_negated(lit) || node.kind != NODE_AND || node.count > room) {
        indices_add(conjuncts, lit);
        return;
    }
    FOR_OPERANDS (operand, circuit, node)
        add_conjuncts(circuit, operand, room / node.count, conjuncts);
}

// If `lit` is an atom of a constant with more than two values, at step 0 or 1: a number that
// identifies the constant and the step. Else 0.
static uint32_t split_key_of(const Theory *theory, Lit lit) {
    Node node = circuit_node(theory->circuit, lit_node(lit));
    if (node.kind != NODE_INPUT || lit_negated(lit) || node.step > 1)
        return 0;
    uint32_t constant = atom_owner(theory->signature, node.atom);
    return constant_size(theory->signature, constant) > 2 ? 2 * constant + node.step + 1 : 0;
}

static uint32_t commonest_key(const Theory *theory, const GArray *rules) {
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) conjuncts = indices_new();
    uint32_t commonest = 0, most = 0;
    FOR_VALUE (GroundRule, rule, rules)
        add_conjuncts(theory->circuit, rule.body, MOST_CONJUNCTS, conjuncts);
    FOR_VALUE (Lit, conjunct, conjuncts) {
        gpointer split_key = GUINT_TO_POINTER(split_key_of(theory, conjunct));
        uint32_t count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, split_key)) + 1;
        g_hash_table_insert(counts, split_key, GUINT_TO_POINTER(count));
        if (split_key && count > most) {
            commonest = GPOINTER_TO_UINT(split_key);
            most = count;
        }
    }
    return commonest;
}

static Split split_rule(const Theory *theory, GroundRule rule, uint32_t split_key) {
    if (!split_key)
        return (Split){LIT_TRUE, rule};
    g_autoptr(GArray) conjuncts = indices_new();
    add_conjuncts(theory->circuit, rule.body, MOST_CONJUNCTS, conjuncts);
    FOR_INDEX (i, conjuncts->len) {
        Lit value = indices_at(conjuncts, i);
        if (split_key_of(theory, value) == split_key)
            return (Split){
                value,
                {rule.atom, circuit_all(theory->circuit, g_array_remove_index(conjuncts, i))}};
    }
    return (Split){LIT_TRUE, rule};
}

static Lit two_heads_fire(Circuit *circuit, GArray *rules) {
    g_array_sort(rules, compare_indices); // by `atom`, the first member
    uint32_t opened = gate_open(circuit);
    Lit fires = LIT_FALSE;
    FOR_INDEX (i, rules->len) {
        fires = circuit_or(circuit, fires, AT(rules, GroundRule, i).body);
        if (i + 1 < rules->len &&
            AT(rules, GroundRule, i + 1).atom == AT(rules, GroundRule, i).atom)
            continue;
        gate_add(circuit, fires);
        fires = LIT_FALSE;
    }
    return lit_not(gate_close_at_most_one(circuit, opened));
}

Lit disagreement_among(const Theory *theory, GArray *rules) {
    Circuit *circuit = theory->circuit;
    uint32_t split_key = commonest_key(theory, rules);
    g_autoptr(GArray) splits = ARRAY_OF(Split);
    Lit unsplit_fires = LIT_FALSE;
    FOR_VALUE (GroundRule, rule, rules) {
        Split split = split_rule(theory, rule, split_key);
        if (split.value == LIT_TRUE)
            unsplit_fires = circuit_or(circuit, unsplit_fires, split.rest.body);
        else
            g_array_append_val(splits, split);
    }
    if (splits->len == 0)
        return two_heads_fire(circuit, rules);
    g_array_sort(splits, compare_indices); // by `value`
    g_autoptr(GArray) group = ARRAY_OF(GroundRule);
    uint32_t opened = gate_open(circuit);
    gate_add(circuit, circuit_and(circuit, unsplit_fires, two_heads_fire(circuit, rules)));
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
