#include "report/dead_ends.h"

#include "engine/unrolling.h"
#include "query/fixpoints.h"

// For the test that spares most systems the BDDs.
enum { IDLING_WORK = 10000000 };

// NO_INDEX for a valued action that has no value for not occurring.
static uint32_t idle_position(const System *system, Var variable) {
    const Signature *signature = system->theory->signature;
    return constant_kind(signature, variable.constant) == KIND_ADDITIVE_ACTION
               ? sort_position(constant_at(signature, variable.constant)->domain,
                               value_of_integer(0))
               : constant_rest(signature, variable.constant);
}

Lit idle_event_circuit(const System *system) {
    uint32_t opened = gate_open(system->circuit);
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        if (variable.lifetime == PER_EVENT && idle_position(system, variable) != NO_INDEX)
            gate_add(system->circuit,
                     var_lit(system, variable, idle_position(system, variable), 0));
    }
    return gate_close_and(system->circuit, opened);
}

Lit same_state_circuit(const System *system) {
    uint32_t opened = gate_open(system->circuit);
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        FOR_INDEX (position, variable.lifetime == PER_STATE ? variable.size : 0) {
            Lit before = var_lit(system, variable, position, 0);
            gate_add(system->circuit, circuit_implies(system->circuit, before,
                                                      var_lit(system, variable, position, 1)));
        }
    }
    return gate_close_and(system->circuit, opened);
}

static Lit input_when_idle(void *context, Node input, Lit own) {
    const System *system = context;
    Var variable = system_variable(system, system_variable_of(system, input.atom));
    (void)own;
    if (variable.lifetime != PER_EVENT)
        return circuit_input(system->circuit, input.atom, 0);
    uint32_t idle = idle_position(system, variable);
    return input.atom - variable.first_atom == (idle == NO_INDEX ? 0 : idle) ? LIT_TRUE : LIT_FALSE;
}

// Whether every state is known to lead to itself when nobody acts.
static bool can_always_idle(Inquiry *inquiry) {
    g_autoptr(Pool) scratch = pool_new();
    const System *system = inquiry->system;
    Lit idles = fold_lit(rewriter_new(scratch, system->circuit, input_when_idle, (System *)system),
                         system_transition(system));
    Unrolling *states = unrolling_new(scratch, system, inquiry->model->settings.solver);
    sat_assume(states->encoder->sat, unrolling_guard(states, lit_not(idles)));
    Work work = {.allowance = IDLING_WORK};
    return sat_solve(states->encoder->sat, &work) == OUTCOME_NONE;
}

// By BDD variable of a state: the circuit that says that this bit of its variable's position is
// set.
static Lit *bit_circuits(Pool *pool, const Space *space) {
    const System *system = space->system;
    Lit *circuits = POOL_MANY(pool, Lit, space->diagrams->variable_count);
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        g_autoptr(GArray) bits = indices_new();
        if (variable.lifetime != PER_EVENT)
            space_add_bits(space, index, 0, bits);
        FOR_INDEX (significance, bits->len) {
            uint32_t opened = gate_open(system->circuit);
            FOR_INDEX (position, variable.size) {
                if (position >> significance & 1)
                    gate_add(system->circuit, var_lit(system, variable, position, 0));
            }
            circuits[indices_at(bits, significance)] = gate_close_or(system->circuit, opened);
        }
    }
    return circuits;
}

// A multiplexer for each node. `built` has those so far.
static Lit circuit_of_set(Circuit *circuit, const Lit *bits, GHashTable *built, Bdd set) {
    gpointer known = NULL;
    if (set == BDD_EMPTY || set == BDD_FULL)
        return set == BDD_FULL ? LIT_TRUE : LIT_FALSE;
    if (g_hash_table_lookup_extended(built, GINT_TO_POINTER(set), NULL, &known))
        return GPOINTER_TO_UINT(known);
    Decision node = dd_decision(set);
    Lit high =
        circuit_and(circuit, bits[node.variable], circuit_of_set(circuit, bits, built, node.high));
    Lit low = circuit_and(circuit, lit_not(bits[node.variable]),
                          circuit_of_set(circuit, bits, built, node.low));
    Lit lit = circuit_or(circuit, high, low);
    g_hash_table_insert(built, GINT_TO_POINTER(set), GUINT_TO_POINTER(lit));
    return lit;
}

Lit dead_ends_circuit(Inquiry *inquiry) {
    if (can_always_idle(inquiry))
        return LIT_FALSE;
    g_autoptr(Pool) scratch = pool_new();
    const Evaluator *evaluator = evaluator_new(scratch, inquiry, &(Question){0});
    if (!evaluator)
        return NO_LIT;
    Space *space = evaluator->space;
    Bdd care = dd_and(space->diagrams, evaluator->reachable, space->states);
    Bdd set =
        dd_simplify(space->diagrams, dd_and(space->diagrams, evaluator->dead_ends, care), care);
    if (space_stopped(space)) {
        report_refusal(inquiry->diagnostics, NO_SPAN,
                       "cannot find the dead ends, which must loop in SMV: %s",
                       space_obstacle(scratch, space));
        return NO_LIT;
    }
    return circuit_of_set(inquiry->circuit, bit_circuits(scratch, space),
                          pool_table(scratch, NULL, NULL), set);
}
