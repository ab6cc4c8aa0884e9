// Binary AIGER. It has only next-state functions, and a C+ system is a relation. So the inputs
// guess each state and the event that leads to it, latches keep the previous state, and one more
// latch records that every guess so far was valid. The output is true in frame n if a path of
// length n is found.
#include "report/export.h"

typedef struct {
    const System *system;
    uint32_t *first_input, *first_latch; // by variable
    uint32_t inputs, latches;            // the last two latches are "started" and "valid so far"
    GArray *gates;                       // pairs of AIGER literals
    bool in_transition;
} Aig;

static uint32_t width_of(Var variable) {
    return g_bit_storage(variable.size - 1);
}
static Lit input_lit(uint32_t number) {
    return lit_of_node(1 + number);
}
static Lit latch_lit(const Aig *aig, uint32_t number) {
    return lit_of_node(1 + aig->inputs + number);
}

static Lit aig_and(Aig *aig, Lit left, Lit right) {
    if (lit_is_constant(MIN(left, right)))
        return MIN(left, right) == LIT_TRUE ? MAX(left, right) : LIT_FALSE;
    indices_add(aig->gates, MAX(left, right));
    indices_add(aig->gates, MIN(left, right));
    return lit_of_node(aig->inputs + aig->latches + aig->gates->len / 2);
}

static Lit aig_or(Aig *aig, Lit left, Lit right) {
    return lit_not(aig_and(aig, lit_not(left), lit_not(right)));
}

static Lit has_value(Aig *aig, uint32_t index, uint32_t position, bool latched) {
    g_assert(position < system_variable(aig->system, index).size);
    Lit equal = LIT_TRUE;
    FOR_INDEX (bit, width_of(system_variable(aig->system, index)))
        equal = aig_and(aig, equal,
                        lit_flip(latched ? latch_lit(aig, aig->first_latch[index] + bit)
                                         : input_lit(aig->first_input[index] + bit),
                                 !(position >> bit & 1)));
    return equal;
}

static uint32_t convert_node(Fold *fold, G_GNUC_UNUSED uint32_t index, Node node) {
    Aig *aig = fold->context;
    if (node.kind == NODE_INPUT) {
        uint32_t variable = system_variable_of(aig->system, node.atom);
        Var owner = system_variable(aig->system, variable);
        return has_value(aig, variable, node.atom - owner.first_atom,
                         aig->in_transition && node.step == 0 && owner.lifetime != PER_EVENT);
    }
    Lit result = node.kind == NODE_FALSE ? LIT_FALSE : LIT_TRUE;
    Lit any = LIT_FALSE;
    FOR_INDEX (i, node_operand_count(node)) {
        Lit operand = fold_lit(fold, circuit_operand(fold->circuit, node, i));
        result = aig_and(aig, result,
                         node.kind == NODE_AND ? operand : lit_not(aig_and(aig, any, operand)));
        any = node.kind == NODE_AND ? any : aig_or(aig, any, operand);
    }
    return result;
}

// The condition that each variable's bits encode a value; with `of_rigid`, that the rigid constants
// are unchanged.
static Lit check_variables(Aig *aig, bool of_rigid) {
    Lit all = LIT_TRUE;
    FOR_INDEX (index, aig->system->variables->len) {
        Var variable = system_variable(aig->system, index);
        if (of_rigid && variable.lifetime != PER_PATH)
            continue;
        Lit any = LIT_FALSE;
        FOR_INDEX (position, variable.size) {
            Lit now = has_value(aig, index, position, false);
            any = aig_or(aig, any,
                         of_rigid ? aig_and(aig, now, has_value(aig, index, position, true)) : now);
        }
        all = aig_and(aig, all, any);
    }
    return all;
}

static void append_delta(GString *out, uint32_t delta) {
    for (; delta > 0x7F; delta >>= 7)
        g_string_append_c(out, (char)((delta & 0x7F) | 0x80));
    g_string_append_c(out, (char)delta);
}

static void append_file(GString *out, const Aig *aig, Lit valid, Lit found) {
    const System *system = aig->system;
    uint32_t gates = aig->gates->len / 2;
    g_string_append_printf(out, "aig %u %u %u 1 %u\n", aig->inputs + aig->latches + gates,
                           aig->inputs, aig->latches, gates);
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        if (variable.lifetime == PER_EVENT)
            continue;
        FOR_INDEX (bit, width_of(variable))
            g_string_append_printf(out, "%u\n", input_lit(aig->first_input[index] + bit));
    }
    g_string_append_printf(out, "%u\n%u\n%u\n", (Lit)LIT_TRUE, valid, found);
    FOR_INDEX (gate, gates) {
        append_delta(out, lit_of_node(1 + aig->inputs + aig->latches + gate) -
                              indices_at(aig->gates, 2 * gate));
        append_delta(out, indices_at(aig->gates, 2 * gate) - indices_at(aig->gates, 2 * gate + 1));
    }
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        g_autofree char *name = variable.constant == NO_INDEX
                                    ? g_strdup_printf("$query%u", index)
                                    : constant_text(system->theory->signature, variable.constant);
        // A symbol may have only printable ASCII.
        g_autofree char *symbol = g_strescape(name, "\"");
        FOR_INDEX (bit, width_of(variable))
            g_string_append_printf(out, "i%u %s[%u]\n", aig->first_input[index] + bit, symbol, bit);
    }
    g_string_append(out, "o0 $found\n");
}

bool export_aiger(GString *out, Task *task, const Question *question) {
    Pool *pool = task->pool;
    Reachability problem = {task->system, task->system->initial, LIT_FALSE, UNBOUNDED};
    if (question && !export_reachability(task, question, "AIGER", &problem))
        return false;
    const System *system = problem.system;
    Aig aig = {.system = system,
               .first_input = POOL_MANY(pool, uint32_t, system->variables->len),
               .first_latch = POOL_MANY(pool, uint32_t, system->variables->len),
               .gates = pool_array(pool, sizeof(Lit))};
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        aig.first_input[index] = aig.inputs;
        aig.first_latch[index] = aig.latches;
        aig.inputs += width_of(variable);
        aig.latches += variable.lifetime == PER_EVENT ? 0 : width_of(variable);
    }
    aig.latches += 2;
    Fold *converter = fold_new(pool, system->circuit, convert_node, &aig);
    Lit is_state = check_variables(&aig, false);
    is_state = aig_and(&aig, is_state, fold_lit(converter, system->state));
    Lit is_target = fold_lit(converter, problem.target);
    Lit starts = aig_and(&aig, lit_not(latch_lit(&aig, aig.latches - 2)),
                         fold_lit(converter, problem.initial));
    fold_reset(converter);
    aig.in_transition = true;
    Lit follows = aig_and(&aig, latch_lit(&aig, aig.latches - 1),
                          fold_lit(converter, system_transition(system)));
    follows = aig_and(&aig, follows, check_variables(&aig, true));
    Lit valid = aig_and(&aig, is_state, aig_or(&aig, starts, follows));
    append_file(out, &aig, valid, aig_and(&aig, valid, is_target));
    return true;
}
