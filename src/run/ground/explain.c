// Explanations on the ground stepper. What is impossible is explained by a minimal conflict.
#include "run/ground/ground.h"

static bool is_fixed(const Stepper *interface, Ground constant) {
    return ((const GroundStepper *)interface)->model.theory->fixed[constant.index] != NO_INDEX;
}

static Origin *origin_of(Stepper *interface, Ground fluent) {
    GroundStepper *stepper = (GroundStepper *)interface;
    uint32_t variable = ground_variable_of(stepper, fluent);
    return variable == NO_INDEX || kind_is_action(fluent.family->kind)
               ? NULL
               : &stepper->origins[variable];
}

static const Conflict *explain_start(Stepper *interface, Pool *pool) {
    GroundStepper *stepper = (GroundStepper *)interface;
    Question *question = question_new(pool, QUESTION_QUERY, "", NO_SPAN);
    question->from_initial = true;
    question->conditions = stepper->assumptions;
    return conflict_of_question(task_new(pool, &stepper->model), question, 0);
}

static void add_state_premise(GroundStepper *stepper, Pool *pool, GArray *premises,
                              uint32_t variable) {
    const Theory *unfolded = model_unfolded(&stepper->model);
    uint32_t atom = system_variable(stepper->model.system, variable).first_atom +
                    stepper->states->shared[variable];
    const Origin *origin = &stepper->origins[variable];
    g_autofree char *text = atom_text(unfolded->signature, atom);
    APPEND(premises, Premise, NO_SPAN, pool_printf(pool, "%s%s", text, origin_words(pool, origin)),
           theory_input(unfolded, atom, 0));
}

static const Conflict *explain_event(Stepper *interface, Pool *pool, const GArray *actions,
                                     Span place) {
    GroundStepper *stepper = (GroundStepper *)interface;
    const GArray *atoms = ground_atoms_of(stepper, actions);
    const Theory *unfolded = model_unfolded(&stepper->model);
    const States *states = stepper->states;
    Circuit *circuit = unfolded->circuit;
    uint32_t size = circuit_size(circuit);
    g_autoptr(GArray) premises = ARRAY_OF(Premise);
    bool *named = POOL_MANY(pool, bool, atom_count(unfolded->signature));
    FOR_VALUE (uint32_t, atom, atoms) {
        APPEND(premises, Premise, place,
               pool_adopt(pool, atom_text(unfolded->signature, atom), g_free),
               theory_input(unfolded, atom, 0));
        named[atom] = true;
    }
    FOR_INDEX (variable, stepper->model.system->variables->len) {
        if (system_variable(stepper->model.system, variable).lifetime != PER_EVENT &&
            !states->column[variable])
            add_state_premise(stepper, pool, premises, variable);
    }
    uint32_t rows = gate_open(circuit);
    FOR_INDEX (row, states->row_count) {
        uint32_t opened = gate_open(circuit);
        FOR_INDEX (i, states->open->len)
            gate_add(
                circuit,
                theory_input(
                    unfolded,
                    system_variable(stepper->model.system, indices_at(states->open, i)).first_atom +
                        states_row(states, row)[i],
                    0));
        gate_add(circuit, gate_close_and(circuit, opened));
    }
    APPEND(premises, Premise, NO_SPAN, "the values that the uncertain fluents may have",
           gate_close_or(circuit, rows));
    const Conflict *conflict = conflict_find(pool, &stepper->model, 1, premises, named);
    circuit_truncate(circuit, size);
    return conflict;
}

void ground_add_explanations(Stepper *interface) {
    interface->is_fixed = is_fixed;
    interface->origin = origin_of;
    interface->explain_start = explain_start;
    interface->explain_event = explain_event;
}
