#include "theory/ground/trace.h"

Trace *trace_new(Pool *pool, const Signature *signature, uint32_t length) {
    Trace *trace = POOL_NEW(pool, Trace);
    *trace = (Trace){length, NO_INDEX, constant_count(signature),
                     POOL_MANY(pool, uint32_t, ((size_t)length + 1) * constant_count(signature))};
    return trace;
}

uint32_t trace_position(const void *trace, uint32_t constant, uint32_t step) {
    return trace_step(trace, step)[constant];
}

typedef struct {
    const Theory *theory;
    uint32_t node_count;
    bool *truth;  // by node
    bool *caused; // by atom
} Judge;

static bool atom_holds(const Signature *signature, const uint32_t *positions, uint32_t atom) {
    uint32_t constant = atom_owner(signature, atom);
    return constant_at(signature, constant)->first_atom + positions[constant] == atom;
}

static void evaluate(Judge *judge, const uint32_t *earlier, const uint32_t *later) {
    const Circuit *circuit = judge->theory->circuit;
    for (uint32_t index = 1; index < judge->node_count; index++) {
        Node node = circuit_node(circuit, index);
        uint32_t true_operands = 0;
        FOR_INDEX (i, node_operand_count(node)) {
            Lit operand = circuit_operand(circuit, node, i);
            true_operands += judge->truth[lit_node(operand)] != lit_negated(operand);
        }
        if (node.kind == NODE_INPUT)
            judge->truth[index] =
                node.step <= 1 &&
                atom_holds(judge->theory->signature, node.step ? later : earlier, node.atom);
        else
            judge->truth[index] =
                node.kind == NODE_AND ? true_operands == node.count : true_operands <= 1;
    }
}

// Marks the heads of the rules that fire. Returns false if one of them does not hold.
static bool fire(Judge *judge, Timing timing, const uint32_t *head_step) {
    const Theory *theory = judge->theory;
    FOR_INDEX (i, theory->rules->len) {
        const Rule *rule = &AT(theory->rules, Rule, i);
        if (rule->law->timing != timing ||
            judge->truth[lit_node(rule->body)] == lit_negated(rule->body))
            continue;
        bool holds =
            rule->atom != ATOM_FALSE && atom_holds(theory->signature, head_step, rule->atom);
        if (!holds && !rule->defeasible)
            return false;
        if (holds)
            judge->caused[rule->atom] = true;
    }
    return true;
}

// `before` is the previous step, if there is one.
static bool step_is_explained(Judge *judge, const uint32_t *before, const uint32_t *now,
                              bool has_event) {
    const Signature *signature = judge->theory->signature;
    memset(judge->caused, 0, atom_count(signature));
    if (before) {
        evaluate(judge, before, now);
        if (!fire(judge, TIMING_DYNAMIC, now))
            return false;
    }
    evaluate(judge, now, now);
    if (!fire(judge, TIMING_STATIC, now) || (has_event && !fire(judge, TIMING_ACTION, now)))
        return false;
    FOR_INDEX (index, constant_count(signature)) {
        const Constant *constant = constant_at(signature, index);
        Kind kind = constant->family->kind;
        if (kind_is_action(kind) && !has_event)
            continue;
        bool exempt = kind_is_simple(kind) && !before;
        if (now[index] >= sort_size(constant->domain) ||
            (!exempt && !judge->caused[constant->first_atom + now[index]]))
            return false;
        if (judge->theory->ruled_out[constant->first_atom + now[index]] ||
            (kind == KIND_RIGID && before && before[index] != now[index]))
            return false;
    }
    return true;
}

bool trace_obeys_laws(const Theory *theory, const Trace *trace) {
    g_autoptr(Pool) scratch = pool_new();
    Judge judge = {.theory = theory,
                   .node_count = 1,
                   .caused = POOL_MANY(scratch, bool, atom_count(theory->signature))};
    FOR_INDEX (i, theory->rules->len)
        judge.node_count = MAX(judge.node_count, lit_node(AT(theory->rules, Rule, i).body) + 1);
    judge.truth = POOL_MANY(scratch, bool, judge.node_count);
    FOR_INDEX (step, trace->length + 1) {
        if (!step_is_explained(&judge, step ? trace_step(trace, step - 1) : NULL,
                               trace_step(trace, step), step < trace->length))
            return false;
    }
    return true;
}
