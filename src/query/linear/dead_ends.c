#include "query/linear/dead_ends.h"

#include "query/linear/tuning.h"
#include "query/temporal.h"

// An event, and a successor as a function of the state: a circuit for each atom.
typedef struct {
    const System *system;
    Lit *of_atom;
} Move;

static Lit move_input(void *context, Node input, Lit own) {
    const Move *move = context;
    return input.step == 0 && system_owner(move->system, input.atom).lifetime != PER_EVENT
               ? own
               : move->of_atom[input.atom];
}

// The solver's transition, in which a fluent that keeps its value is taken to keep any.
static Move move_of_model(Pool *pool, Unrolling *step) {
    const System *system = step->system;
    Move move = {system, POOL_MANY(pool, Lit, system->atom_variables->len)};
    FOR_VALUE (Var, variable, system->variables) {
        uint32_t before = unrolling_position(step, variable, 0);
        bool is_fluent = variable.lifetime == PER_STATE;
        uint32_t chosen = is_fluent ? unrolling_position(step, variable, 1) : before;
        FOR_INDEX (position, variable.size)
            move.of_atom[variable.first_atom + position] =
                is_fluent && chosen == before ? var_lit(system, variable, position, 0)
                                              : lit_flip(LIT_TRUE, position != chosen);
    }
    return move;
}

// The states in which the solver's transition has a counterpart. Each simple fluent takes the value
// that its strict laws cause, if any, so that one move covers all the values of a counter.
static Lit states_with_like_move(Unrolling *step, Work *work) {
    g_autoptr(Pool) scratch = pool_new();
    const System *system = step->system;
    Circuit *circuit = system->circuit;
    Move guess = move_of_model(scratch, step);
    Move caused = move_of_model(scratch, step);
    Fold *under_guess = rewriter_new(scratch, circuit, move_input, &guess);
    uint32_t opened = gate_open(circuit);
    FOR_VALUE (Var, variable, system->variables) {
        if (!kind_is_simple(constant_kind(system->theory->signature, variable.constant)))
            continue;
        Lit *values = caused.of_atom + variable.first_atom;
        uint32_t exclusion = gate_open(circuit);
        FOR_INDEX (position, variable.size) {
            values[position] =
                fold_lit(under_guess, system->strict[variable.first_atom + position]);
            gate_add(circuit, values[position]);
        }
        gate_add(circuit, gate_close_at_most_one(circuit, exclusion));
        Lit is_free = lit_not(circuit_any(circuit, values, variable.size));
        FOR_INDEX (position, variable.size)
            values[position] = circuit_or(
                circuit, values[position],
                circuit_and(circuit, is_free, guess.of_atom[variable.first_atom + position]));
    }
    Fold *under_move = rewriter_new(scratch, circuit, move_input, &caused);
    gate_add(circuit, fold_lit(under_move, step->transition));
    Lit states = gate_close_and(circuit, opened);
    work_spend(work, WORK_PER_GATE * (uint64_t)under_move->visited->len);
    return states;
}

// `state` is a list of literals. If it has no successor, it is cut down to those that show why.
static Outcome refine(DeadEnds *dead_ends, GArray *state, Work *work) {
    Task *task = dead_ends->task;
    if (!dead_ends->step) {
        dead_ends->step = unrolling_new(task->pool, task->system, task->solver);
        unrolling_extend(dead_ends->step);
    }
    Encoder *encoder = dead_ends->step->encoder;
    FOR_VALUE (Lit, lit, state)
        sat_assume(encoder->sat, encode(encoder, lit));
    Outcome outcome = sat_solve(encoder->sat, work);
    if (outcome == OUTCOME_FOUND)
        dead_ends->suspected = circuit_and(task->circuit, dead_ends->suspected,
                                           lit_not(states_with_like_move(dead_ends->step, work)));
    for (uint32_t i = state->len; outcome == OUTCOME_NONE && i-- > 0;) {
        if (!sat_failed(encoder->sat, encode(encoder, indices_at(state, i))))
            g_array_remove_index_fast(state, i);
    }
    return outcome;
}

Outcome dead_ends_refine(DeadEnds *dead_ends, const uint32_t *positions) {
    Task *task = dead_ends->task;
    g_autoptr(GArray) state =
        circuit_conjuncts(task->circuit, system_state_lit(task->system, positions));
    return refine(dead_ends, state, &task->work);
}

// Takes the suspected states one at a time. Each is either cleared, or is proved a dead end along
// with others.
static void refine_everywhere(DeadEnds *dead_ends, Work *work) {
    g_autoptr(Pool) scratch = pool_new();
    const System *system = dead_ends->task->system;
    Circuit *circuit = system->circuit;
    Unrolling *undecided = unrolling_new(scratch, system, dead_ends->task->solver);
    GArray *proved = pool_array(scratch, sizeof(Lit));
    Outcome remains = OUTCOME_UNKNOWN;
    while ((remains = encoder_solve(undecided->encoder, dead_ends->suspected, work)) ==
           OUTCOME_FOUND) {
        g_autoptr(GArray) state = indices_new();
        FOR_VALUE (Var, variable, system->variables) {
            if (variable.lifetime != PER_EVENT)
                indices_add(state, var_lit(system, variable,
                                           unrolling_position(undecided, variable, 0), 0));
        }
        Outcome moves = refine(dead_ends, state, work);
        if (moves == OUTCOME_UNKNOWN || !work_spend(work, system->variables->len + 1))
            return;
        if (moves == OUTCOME_FOUND)
            continue;
        Lit dead = circuit_all(circuit, state);
        indices_add(proved, dead);
        encoder_require(undecided->encoder, LIT_TRUE, lit_not(dead));
    }
    if (remains == OUTCOME_NONE)
        dead_ends->suspected = circuit_any(circuit, (const Lit *)proved->data, proved->len);
}

DeadEnds dead_ends_new(Task *task) {
    DeadEnds dead_ends = {task, lit_not(can_idle_circuit(task->system)), NULL};
    uint64_t budget =
        DEAD_END_WORK + DEAD_END_WORK_PER_ATOM * (uint64_t)task->system->atom_variables->len;
    // Leaves most of a low limit to the verdict.
    Work own = {.allowance = MIN(budget, task->work.allowance / 4)};
    refine_everywhere(&dead_ends, &own);
    work_spend(&task->work, MIN(own.spent, own.allowance));
    return dead_ends;
}
