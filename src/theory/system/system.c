// Variables as circuit inputs, and the rewriters that shift, translate and evaluate circuits.
#include "theory/system.h"

System *system_copy(Pool *pool, const System *system) {
    System *copy = POOL_COPY(pool, system);

    copy->variables = pool_adopt_array(pool, g_array_copy(system->variables));
    copy->atom_variables = pool_adopt_array(pool, g_array_copy(system->atom_variables));
    return copy;
}

Var system_add_variable(System *system, uint32_t constant, uint32_t size) {
    g_assert(size >= 1);
    const Signature *signature = system->theory->signature;
    Var variable = {constant, system->atom_variables->len, size, PER_STATE, LIT_TRUE, NO_LIT};
    if (constant == NO_INDEX) {
        g_array_set_size(system->atom_variables, variable.first_atom + size);
    } else {
        Kind kind = constant_kind(signature, constant);
        variable.first_atom = constant_at(signature, constant)->first_atom;
        if (kind == KIND_RIGID || kind_is_action(kind))
            variable.lifetime = kind == KIND_RIGID ? PER_PATH : PER_EVENT;
    }
    FOR_INDEX (position, size)
        AT(system->atom_variables, uint32_t, variable.first_atom + position) =
            system->variables->len;
    g_array_append_val(system->variables, variable);
    return variable;
}

Var system_add_frozen(System *system, uint32_t size) {
    g_assert(size >= 2);
    system_add_variable(system, NO_INDEX, size);
    Var *variable = &AT(system->variables, Var, system->variables->len - 1);
    variable->lifetime = PER_PATH;
    return *variable;
}

Flag system_add_flag(System *system) {
    Var variable = system_add_variable(system, NO_INDEX, 2);
    return (Flag){var_lit(system, variable, 1, 0), var_lit(system, variable, 1, 1)};
}

static uint32_t count_bits(const System *system, bool of_events) {
    uint32_t bits = 0;
    FOR_VALUE (Var, variable, system->variables)
        bits +=
            (variable.lifetime == PER_EVENT) == of_events ? g_bit_storage(variable.size - 1) : 0;
    return bits;
}

uint32_t system_state_bits(const System *system) {
    return count_bits(system, false);
}

uint32_t system_event_bits(const System *system) {
    return count_bits(system, true);
}

Lit var_lit(const System *system, Var variable, uint32_t position, uint32_t step) {
    g_assert(position < variable.size);
    bool negated = variable.size == 2 && position == 0;
    return lit_flip(circuit_input(system->circuit, variable.first_atom + position + negated,
                                  variable.lifetime == PER_PATH ? 0 : step),
                    negated);
}

uint32_t var_null(const System *system, Var variable) {
    const Signature *signature = system->theory->signature;
    return variable.lifetime == PER_EVENT &&
                   kind_is_proper_action(constant_kind(signature, variable.constant))
               ? constant_null(signature, variable.constant)
               : NO_INDEX;
}

Lit system_state_lit(const System *system, const uint32_t *positions) {
    uint32_t opened = gate_open(system->circuit);
    FOR_VALUE (Var, variable, system->variables) {
        if (variable.lifetime != PER_EVENT)
            gate_add(system->circuit, var_lit(system, variable, positions[variable.constant], 0));
    }
    return gate_close_and(system->circuit, opened);
}

Lit system_transition(const System *system) {
    uint32_t opened = gate_open(system->circuit);
    gate_add(system->circuit, system->constraints);
    FOR_VALUE (Var, variable, system->variables)
        gate_add(system->circuit, variable.update);
    return gate_close_and(system->circuit, opened);
}

GArray *system_variables_read(const System *system, const Fold *cone, uint32_t step) {
    GArray *variables = indices_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    FOR_VALUE (uint32_t, index, cone->visited) {
        Node node = circuit_node(system->circuit, index);
        if (node.kind != NODE_INPUT || (step != ANY_STEP && node.step != step))
            continue;
        uint32_t variable = system_variable_of(system, node.atom);
        if (g_hash_table_add(seen, GUINT_TO_POINTER(variable)))
            indices_add(variables, variable);
    }
    return variables;
}

bool *system_mark_read(const System *system, const Lit *lits, uint32_t count, uint32_t step) {
    g_autoptr(Pool) scratch = pool_new();
    Fold *cone = cone_new(scratch, system->circuit);
    FOR_INDEX (i, count)
        fold_node(cone, lit_node(lits[i]));
    g_autoptr(GArray) variables = system_variables_read(system, cone, step);
    bool *is_read = g_new0(bool, system->variables->len + 1);
    FOR_VALUE (uint32_t, variable, variables)
        is_read[variable] = true;
    return is_read;
}

static Lit shift_input(void *context, Node input, Lit own) {
    const Shifter *shifter = context;
    const System *system = shifter->system;
    if (system_owner(system, input.atom).lifetime == PER_PATH)
        return own;
    g_assert(input.step + shifter->offset >= 0);
    return circuit_input(system->circuit, input.atom, (uint32_t)(input.step + shifter->offset));
}

Shifter *shifter_new(Pool *pool, const System *system) {
    Shifter *shifter = POOL_NEW(pool, Shifter);
    *shifter = (Shifter){system, rewriter_new(pool, system->circuit, shift_input, shifter), 0};
    return shifter;
}

Lit shift(Shifter *shifter, Lit lit, int64_t offset) {
    if (offset == 0)
        return lit;
    if (offset != shifter->offset)
        fold_reset(shifter->rewriter);
    shifter->offset = offset;
    return fold_lit(shifter->rewriter, lit);
}

typedef struct {
    const System *system;
    Shifter *shifters[2]; // formulas tend to alternate between two steps
} Translator;

static Lit translate_input(void *context, Node input, Lit own) {
    const Translator *translator = context;
    if (input.step == NAMED_STEP)
        return own;
    return shift(translator->shifters[input.step % 2], translator->system->meaning[input.atom],
                 input.step);
}

Fold *translator_new(Pool *pool, const System *system) {
    Translator *translator =
        POOL_INIT(pool, Translator, system, {shifter_new(pool, system), shifter_new(pool, system)});
    return rewriter_new(pool, system->circuit, translate_input, translator);
}

static Lit input_truth(void *context, Node input, G_GNUC_UNUSED Lit own) {
    const Moment *moment = context;
    uint32_t constant = atom_owner(moment->signature, input.atom);
    return constant_at(moment->signature, constant)->first_atom + moment->positions[constant] ==
                   input.atom
               ? LIT_TRUE
               : LIT_FALSE;
}

Fold *moment_evaluator(Pool *pool, const System *system, Moment *moment) {
    moment->signature = system->theory->signature;
    return rewriter_new(pool, system->circuit, input_truth, moment);
}

Simulator *system_simulator(Pool *pool, const System *system) {
    GArray *first_atoms = pool_array(pool, sizeof(uint32_t));
    FOR_VALUE (Var, variable, system->variables)
        indices_add(first_atoms, variable.first_atom);
    return simulator_new(pool, system->circuit, first_atoms, system->atom_variables->len);
}

void system_complete_trace(const System *system, Trace *trace) {
    g_assert(trace->width == constant_count(system->theory->signature));
    g_autoptr(Pool) scratch = pool_new();
    Moment current;
    Fold *evaluator = moment_evaluator(scratch, system, &current);
    FOR_INDEX (step, trace->length + 1) {
        uint32_t *positions = trace_step(trace, step);
        current.positions = positions;
        fold_reset(evaluator);
        FOR_INDEX (index, trace->width) {
            const Constant *constant = constant_at(current.signature, index);
            if (system_variable_of(system, constant->first_atom) != NO_INDEX)
                continue;
            if (system->theory->fixed[index] != NO_INDEX) {
                positions[index] = system->theory->fixed[index];
                continue;
            }
            uint32_t position = 0;
            while (position + 1 < sort_size(constant->domain) &&
                   fold_lit(evaluator, system->meaning[constant->first_atom + position]) !=
                       LIT_TRUE)
                position++;
            positions[index] = position;
        }
    }
}

// An inertial fluent that no strict rule gives a value keeps each bit.
static Lit bit_frame(const System *system, Var variable) {
    Circuit *circuit = system->circuit;
    const Sort *domain = constant_at(system->theory->signature, variable.constant)->domain;
    const Lit *now = system->meaning + variable.first_atom;
    if (!is_wide_number(domain) ||
        memcmp(system->weak + variable.first_atom, now, variable.size * sizeof(Lit)) != 0)
        return LIT_TRUE;
    g_autofree Lit *next = g_new(Lit, variable.size);
    FOR_INDEX (position, variable.size)
        next[position] = theory_atom(system->theory, variable.first_atom + position, 1);
    uint32_t width = number_width(domain);
    uint32_t opened = gate_open(circuit);
    FOR_INDEX (bit, width) {
        Lit before = number_bit(circuit, domain, now, bit);
        gate_add(circuit, circuit_iff(circuit, before, number_bit(circuit, domain, next, bit)));
    }
    Lit are_kept = gate_close_and(circuit, opened);
    return circuit_or(circuit,
                      circuit_any(circuit, system->strict + variable.first_atom, variable.size),
                      are_kept);
}

const System *system_with_bit_frames(Pool *pool, const System *system, Lit lit) {
    g_autofree bool *is_read = system_mark_read(system, &lit, 1, ANY_STEP);
    System *copy = system_copy(pool, system);
    FOR_INDEX (index, system->variables->len) {
        Var *variable = &AT(copy->variables, Var, index);
        if (is_read[index] && variable->frame != NO_LIT)
            variable->update =
                circuit_and(system->circuit, variable->update, bit_frame(system, *variable));
    }
    return copy;
}
