// The dead ends, the states without a successor, as a circuit. SMV needs this because it cannot
// quantify over successors. A SAT test often shows that there are none; otherwise BDDs find them.
#include "query/temporal.h"

#include "engine/sat.h"
#include "query/temporal/fixpoints.h"

// The work allowed for the SAT test, about a second. It spares most systems the BDDs.
enum { IDLING_WORK = 10000000 };
// What it costs to encode that test, for each unit of system_size.
enum { IDLING_PRICE = 3 };

static uint32_t idle_position(const System *system, Var variable) {
    return constant_idle(system->theory->signature, variable.constant);
}

Lit idle_event_circuit(const System *system) {
    uint32_t opened = gate_open(system->circuit);
    FOR_VALUE (Var, variable, system->variables) {
        if (variable.lifetime == PER_EVENT && idle_position(system, variable) != NO_INDEX)
            gate_add(system->circuit,
                     var_lit(system, variable, idle_position(system, variable), 0));
    }
    return gate_close_and(system->circuit, opened);
}

Lit same_state_circuit(const System *system) {
    uint32_t opened = gate_open(system->circuit);
    FOR_VALUE (Var, variable, system->variables) {
        if (variable.lifetime != PER_STATE)
            continue;
        FOR_INDEX (position, variable.size) {
            Lit before = var_lit(system, variable, position, 0);
            gate_add(system->circuit, circuit_implies(system->circuit, before,
                                                      var_lit(system, variable, position, 1)));
        }
    }
    return gate_close_and(system->circuit, opened);
}

static Lit input_when_idle(void *context, Node input, G_GNUC_UNUSED Lit own) {
    const System *system = context;
    Var variable = system_owner(system, input.atom);
    if (variable.lifetime != PER_EVENT)
        return circuit_input(system->circuit, input.atom, 0);
    uint32_t idle = idle_position(system, variable);
    return input.atom - variable.first_atom == (idle == NO_INDEX ? 0 : idle) ? LIT_TRUE : LIT_FALSE;
}

Lit can_idle_circuit(const System *system) {
    g_autoptr(Pool) scratch = pool_new();
    return fold_lit(rewriter_new(scratch, system->circuit, input_when_idle, (System *)system),
                    system_transition(system));
}

bool can_always_idle(Task *task) {
    g_autoptr(Pool) scratch = pool_new();
    const System *system = task->system;
    if (!work_spend(&task->work, IDLING_PRICE * (uint64_t)system_size(system)))
        return false;
    Lit idles = can_idle_circuit(system);
    Unrolling *states = unrolling_new(scratch, system, task->solver);
    sat_assume(states->encoder->sat, unrolling_guard(states, lit_not(idles)));
    Work work = {.allowance = MIN(IDLING_WORK, task->work.allowance)};
    return sat_solve(states->encoder->sat, &work) == OUTCOME_NONE;
}

Lit dead_ends_circuit(Task *task) {
    if (can_always_idle(task))
        return LIT_FALSE;
    g_autoptr(Pool) scratch = pool_new();
    const Evaluator *evaluator = evaluator_new(scratch, task, &(Question){0});
    if (!evaluator)
        return NO_LIT;
    Space *space = evaluator->space;
    Bdd care = dd_and(space->diagrams, evaluator->reachable, space->states);
    Bdd set =
        dd_simplify(space->diagrams, dd_and(space->diagrams, evaluator->dead_ends, care), care);
    if (space_stopped(space)) {
        report_refusal(task->diagnostics, NO_SPAN,
                       "cannot find the dead ends, which must loop in SMV: %s",
                       space_obstacle(scratch, space));
        return NO_LIT;
    }
    return space_circuit(space, set);
}
