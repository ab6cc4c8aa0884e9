// Completion formulas, and the order of definitions.
#include "theory/system.h"

Lit choice_completion(Circuit *circuit, Choice choice, const Lit *values) {
    uint32_t opened = gate_open(circuit);
    FOR_INDEX (i, choice.size) {
        gate_add(circuit, circuit_implies(circuit, choice.strict[i], values[i]));
        gate_add(
            circuit,
            circuit_any(circuit, (Lit[]){lit_not(values[i]), choice.strict[i], choice.weak[i]}, 3));
    }
    return gate_close_and(circuit, opened);
}

bool choice_is_determined(const Circuit *circuit, Choice choice, const Lit *guards) {
    uint32_t defaults = 0;
    bool guarded = guards != NULL;
    FOR_INDEX (i, choice.size) {
        if (choice.weak[i] == LIT_FALSE)
            continue;
        defaults++;
        guarded = guarded && circuit_has_conjunct(circuit, choice.weak[i], guards[i]);
    }
    return defaults <= 1 || guarded ||
           (choice.size == 2 && choice.weak[0] == lit_not(choice.weak[1]));
}

Lit choice_options(Circuit *circuit, Choice choice, Lit *options) {
    g_assert(choice.size > 0);
    Lit forced = circuit_any(circuit, choice.strict, choice.size);
    uint32_t opened = gate_open(circuit);
    FOR_INDEX (i, choice.size) {
        Lit overridden = choice.size == 2 ? choice.strict[!i] : forced;
        options[i] = circuit_or(circuit, choice.strict[i],
                                circuit_and(circuit, choice.weak[i], lit_not(overridden)));
        gate_add(circuit, choice.strict[i]);
    }
    Lit consistent = gate_close_at_most_one(circuit, opened);
    return circuit_and(circuit, consistent,
                       circuit_or(circuit, forced, circuit_any(circuit, choice.weak, choice.size)));
}

// The graph's vertices are the choices, then the gates of their rules.
Components choices_order(Pool *pool, Circuit *circuit, const Choice *choices, uint32_t count,
                         InputOwner *owner, const void *context) {
    g_autoptr(GArray) edges = ARRAY_OF(Edge);
    Fold *cone = cone_new(pool, circuit);
    FOR_INDEX (index, count) {
        FOR_INDEX (i, 2 * choices[index].size) {
            Lit body = (i % 2 ? choices[index].strict : choices[index].weak)[i / 2];
            if (!lit_is_constant(body))
                edges_add(edges, index, count + fold_node(cone, lit_node(body)));
        }
    }
    FOR_INDEX (position, cone->visited->len) {
        Node node = circuit_node(circuit, indices_at(cone->visited, position));
        FOR_OPERANDS (operand, circuit, node)
            edges_add(edges, count + position, count + fold_result(cone, lit_node(operand)));
        if (node.kind == NODE_INPUT && owner(context, node) != NO_INDEX)
            edges_add(edges, count + position, owner(context, node));
    }
    Components components = components_find(pool, count + cone->visited->len, edges);
    uint32_t kept = 0;
    FOR_INDEX (i, count + cone->visited->len) {
        if (components.order[i] < count)
            components.order[kept++] = components.order[i];
    }
    return components;
}
