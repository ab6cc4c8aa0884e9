// Checks a path directly against the ground rules: every rule that fires must hold, and every value
// must be caused. Under stable models it must also be derived, which is tested here by forward
// chaining, and not by the constraints of loops.c.
#include "theory/ground/trace.h"

Trace *trace_new(Pool *pool, const Signature *signature, uint32_t length) {
    return POOL_INIT(pool, Trace, length, NO_INDEX, constant_count(signature),
                     POOL_MANY(pool, uint32_t, ((size_t)length + 1) * constant_count(signature)));
}

uint32_t trace_position(const void *trace, uint32_t constant, uint32_t step) {
    return trace_step(trace, step)[constant];
}

typedef struct {
    const Theory *theory;
    uint32_t node_count;
    bool *truth;   // by node
    bool *caused;  // by atom
    bool *derived; // by atom; NULL if no rule has a reduct
} PathChecker;

static bool atom_holds(const Signature *signature, const uint32_t *positions, uint32_t atom) {
    uint32_t constant = atom_owner(signature, atom);
    return constant_atom(signature, constant, positions[constant]) == atom;
}

static bool is_derived(const PathChecker *checker, Node input) {
    const Signature *signature = checker->theory->signature;
    if (input.step != STEP_VALUED)
        return input.step == STEP_NONMONOTONE || checker->derived[input.atom];
    return memchr(checker->derived + input.atom, true,
                  constant_size(signature, atom_owner(signature, input.atom))) != NULL;
}

// Evaluates every node, with the inputs of step 0 from `earlier` and those of step 1 from `later`.
static void evaluate(PathChecker *checker, const uint32_t *earlier, const uint32_t *later) {
    const Circuit *circuit = checker->theory->circuit;
    for (uint32_t index = 1; index < checker->node_count; index++) {
        Node node = circuit_node(circuit, index);
        uint32_t true_operands = 0;
        FOR_OPERANDS (operand, circuit, node)
            true_operands += checker->truth[lit_node(operand)] != lit_negated(operand);
        if (node.kind == NODE_INPUT && checker->derived && is_derivation_step(node.step))
            checker->truth[index] = is_derived(checker, node);
        else if (node.kind == NODE_INPUT)
            checker->truth[index] =
                node.step <= 1 &&
                atom_holds(checker->theory->signature, node.step ? later : earlier, node.atom);
        else
            checker->truth[index] =
                node.kind == NODE_AND ? true_operands == node.count : true_operands <= 1;
    }
}

// Marks the heads of the rules that fire. Returns false if one of them does not hold.
static bool fire(PathChecker *checker, Timing timing, const uint32_t *head_step) {
    const Theory *theory = checker->theory;
    FOR_ELEMENT (const Rule, rule, theory->rules) {
        if (rule->law->timing != timing || rule->law->form == LAW_FOUNDEDNESS ||
            checker->truth[lit_node(rule->body)] == lit_negated(rule->body))
            continue;
        bool holds =
            rule->atom != ATOM_FALSE && atom_holds(theory->signature, head_step, rule->atom);
        if (!holds && !rule->defeasible)
            return false;
        if (holds)
            checker->caused[rule->atom] = true;
    }
    return true;
}

// Derives the heads, true at `now`, of the rules that fire. Returns whether one is new.
static bool derive(PathChecker *checker, Timing timing, const uint32_t *now) {
    bool has_grown = false;
    FOR_ELEMENT (const Rule, rule, checker->theory->rules) {
        Lit body = rule->reduct ? rule->reduct : rule->body;
        if (rule->law->timing == timing && rule->atom != ATOM_FALSE &&
            !checker->derived[rule->atom] && checker->truth[lit_node(body)] != lit_negated(body) &&
            atom_holds(checker->theory->signature, now, rule->atom))
            has_grown = checker->derived[rule->atom] = true;
    }
    return has_grown;
}

static bool step_is_founded(PathChecker *checker, const uint32_t *before, const uint32_t *now,
                            bool has_event) {
    const Signature *signature = checker->theory->signature;
    memset(checker->derived, 0, atom_count(signature));
    FOR_INDEX (index, constant_count(signature)) {
        if (!before && kind_is_simple(constant_kind(signature, index)))
            checker->derived[constant_atom(signature, index, now[index])] = true;
    }
    for (bool has_grown = true; has_grown;) {
        evaluate(checker, now, now);
        has_grown = derive(checker, TIMING_STATIC, now);
        has_grown |= has_event && derive(checker, TIMING_ACTION, now);
        if (before)
            evaluate(checker, before, now);
        has_grown |= before && derive(checker, TIMING_DYNAMIC, now);
    }
    FOR_INDEX (index, constant_count(signature)) {
        if ((has_event || !kind_is_action(constant_kind(signature, index))) &&
            !checker->derived[constant_atom(signature, index, now[index])])
            return false;
    }
    return true;
}

// `before` is the previous step, if there is one.
static bool step_is_valid(PathChecker *checker, const uint32_t *before, const uint32_t *now,
                          bool has_event) {
    const Signature *signature = checker->theory->signature;
    memset(checker->caused, 0, atom_count(signature));
    if (before) {
        evaluate(checker, before, now);
        if (!fire(checker, TIMING_DYNAMIC, now))
            return false;
    }
    evaluate(checker, now, now);
    if (!fire(checker, TIMING_STATIC, now) || (has_event && !fire(checker, TIMING_ACTION, now)))
        return false;
    FOR_INDEX (index, constant_count(signature)) {
        const Constant *constant = constant_at(signature, index);
        Kind kind = constant->family->kind;
        if (kind_is_action(kind) && !has_event)
            continue;
        bool exempt = kind_is_simple(kind) && !before;
        if (now[index] >= sort_size(constant->domain) ||
            (!exempt && !checker->caused[constant->first_atom + now[index]]))
            return false;
        if (checker->theory->ruled_out[constant->first_atom + now[index]] ||
            (kind == KIND_RIGID && before && before[index] != now[index]))
            return false;
    }
    return !checker->derived || step_is_founded(checker, before, now, has_event);
}

bool trace_is_valid(const Theory *theory, const Trace *trace) {
    g_assert(trace->width == constant_count(theory->signature));
    g_autoptr(Pool) scratch = pool_new();
    PathChecker checker = {.theory = theory,
                           .node_count = 1,
                           .caused = POOL_MANY(scratch, bool, atom_count(theory->signature))};
    FOR_VALUE (Rule, rule, theory->rules) {
        if (rule.law->form != LAW_FOUNDEDNESS)
            checker.node_count = MAX(checker.node_count, lit_node(MAX(rule.body, rule.reduct)) + 1);
    }
    if (theory_has_reducts(theory))
        checker.derived = POOL_MANY(scratch, bool, atom_count(theory->signature));
    checker.truth = POOL_MANY(scratch, bool, checker.node_count);
    FOR_INDEX (step, trace->length + 1) {
        if (!step_is_valid(&checker, step ? trace_step(trace, step - 1) : NULL,
                           trace_step(trace, step), step < trace->length))
            return false;
    }
    return true;
}
