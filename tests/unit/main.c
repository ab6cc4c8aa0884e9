#include "unit/units.h"

#include "front/syntax/parse.h"

Reader quiet_reader(Pool *pool) {
    Diagnostics *diagnostics = POOL_NEW(pool, Diagnostics);
    diagnostics_init(diagnostics);
    pool_adopt(pool, diagnostics, (GDestroyNotify)diagnostics_clear);
    Limits *limits = POOL_NEW(pool, Limits);
    *limits = limits_standard();
    return (Reader){pool, values_new(pool, limits->of[LIMIT_INTEGER]), diagnostics, limits, NULL};
}

Term *parsed(const Reader *reader, const char *text) {
    const Source *source = source_new(reader->pool, "test", text, strlen(text));
    Term *term = parse_term(reader, (Span){source, 0, source->length, NULL});
    assert_non_null(term);
    return term;
}

bool lit_value(const Circuit *circuit, Lit lit, uint32_t inputs) {
    Node node = circuit_node(circuit, lit_node(lit));
    uint32_t true_operands = 0;
    FOR_INDEX (i, node_operand_count(node))
        true_operands += lit_value(circuit, circuit_operand(circuit, node, i), inputs);
    bool value = false;
    if (node.kind == NODE_INPUT)
        value = inputs >> node.atom & 1;
    else if (node.kind != NODE_FALSE)
        value = node.kind == NODE_AND ? true_operands == node.count : true_operands <= 1;
    return value != lit_negated(lit);
}

int main(void) {
    return (test_arithmetic() + test_circuit() + test_totalizer() + test_components() +
            test_macros() + test_grouping() + test_lines() + test_validation()) != 0;
}
