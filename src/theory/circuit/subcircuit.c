// Copies gates out of a circuit and back into it.
#include "theory/circuit/subcircuit.h"

Subcircuit *subcircuit_extract(const Circuit *circuit, uint32_t base, Lit root) {
    g_assert(lit_node(root) < circuit_size(circuit));
    Subcircuit *part = g_new(Subcircuit, 1);
    *part = (Subcircuit){base, root, ARRAY_OF(Node), indices_new()};
    if (lit_node(root) < base)
        return part;
    g_array_set_size(part->nodes, lit_node(root) - base + 1);
    AT(part->nodes, Node, lit_node(root) - base) = circuit_node(circuit, lit_node(root));
    // A gate's operands are older than it, so one pass backward finds them all.
    for (uint32_t index = part->nodes->len; index-- > 0;) {
        Node node = AT(part->nodes, Node, index);
        if (node_operand_count(node) > 0)
            AT(part->nodes, Node, index).first = part->operands->len;
        FOR_OPERANDS (operand, circuit, node) {
            indices_add(part->operands, operand);
            if (lit_node(operand) >= base)
                AT(part->nodes, Node, lit_node(operand) - base) =
                    circuit_node(circuit, lit_node(operand));
        }
    }
    return part;
}

void subcircuit_free(Subcircuit *part) {
    g_array_unref(part->nodes);
    g_array_unref(part->operands);
    g_free(part);
}

static Lit relocate(const Subcircuit *part, const Lit *built, Lit lit) {
    return lit_node(lit) < part->base
               ? lit
               : lit_flip(built[lit_node(lit) - part->base], lit_negated(lit));
}

Lit subcircuit_insert(const Subcircuit *part, Circuit *circuit) {
    g_assert(circuit_size(circuit) >= part->base);
    g_autofree Lit *built = g_new0(Lit, part->nodes->len);
    FOR_INDEX (index, part->nodes->len) {
        Node node = AT(part->nodes, Node, index);
        uint32_t opened = gate_open(circuit);
        FOR_INDEX (i, node_operand_count(node))
            gate_add(circuit, relocate(part, built, indices_at(part->operands, node.first + i)));
        if (node.kind == NODE_INPUT)
            built[index] = circuit_input(circuit, node.atom, node.step);
        else if (node.kind == NODE_AND)
            built[index] = gate_close_and(circuit, opened);
        else if (node.kind == NODE_AT_MOST_ONE)
            built[index] = gate_close_at_most_one(circuit, opened);
    }
    return relocate(part, built, part->root);
}
