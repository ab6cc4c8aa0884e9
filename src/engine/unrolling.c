#include "engine/unrolling.h"

// With the other actions fixed a call is nearly always settled by propagation; this is for the
// rest.
enum { SIMPLIFYING_WORK = 20000000 };

static void declare_variables(Unrolling *unrolling, Lifetime lifetime, uint32_t step) {
    const System *system = unrolling->system;
    g_autoptr(GArray) values = indices_new();
    FOR_INDEX (i, system->variables->len) {
        Var variable = system_variable(system, i);
        if (variable.lifetime != lifetime)
            continue;
        values->len = 0;
        FOR_INDEX (position, variable.size)
            indices_add(values, var_lit(system, variable, position, step));
        if (variable.size > 2)
            encoder_require_one(unrolling->encoder, values);
        else
            encode(unrolling->encoder, indices_at(values, 0));
    }
}

Unrolling *unrolling_new(Pool *pool, const System *system, Solver solver) {
    Unrolling *unrolling = POOL_NEW(pool, Unrolling);
    *unrolling = (Unrolling){system, encoder_new(pool, system->circuit, solver),
                             shifter_new(pool, system), NO_LIT, 0};
    declare_variables(unrolling, PER_PATH, 0);
    declare_variables(unrolling, PER_STATE, 0);
    encoder_require(unrolling->encoder, LIT_TRUE, system->state);
    return unrolling;
}

void unrolling_extend_if(Unrolling *unrolling, Lit guard) {
    const System *system = unrolling->system;
    if (unrolling->transition == NO_LIT)
        unrolling->transition = circuit_and(system->circuit, system_transition(system),
                                            shift(unrolling->shifter, system->state, 1));
    declare_variables(unrolling, PER_EVENT, unrolling->length);
    declare_variables(unrolling, PER_STATE, unrolling->length + 1);
    encoder_require(unrolling->encoder, guard,
                    shift(unrolling->shifter, unrolling->transition, unrolling->length++));
}

Lit unrolling_guard(Unrolling *unrolling, Lit condition) {
    Lit guard = sat_variable(unrolling->encoder->sat);
    encoder_require(unrolling->encoder, guard, condition);
    return guard;
}

uint32_t unrolling_position(Unrolling *unrolling, Var variable, uint32_t step) {
    uint32_t position = variable.size - 1;
    while (position > 0 &&
           !encoder_holds(unrolling->encoder, var_lit(unrolling->system, variable, position, step)))
        position--;
    return position;
}

static bool exists_at(const Unrolling *unrolling, Var variable, uint32_t step) {
    return variable.constant != NO_INDEX &&
           (variable.lifetime != PER_EVENT || step < unrolling->length);
}

Trace *unrolling_trace(Unrolling *unrolling, Pool *pool) {
    const System *system = unrolling->system;
    Trace *trace = trace_new(pool, system->theory->signature, unrolling->length);
    FOR_INDEX (step, trace->length + 1) {
        FOR_INDEX (i, system->variables->len) {
            Var variable = system_variable(system, i);
            if (exists_at(unrolling, variable, step))
                trace_step(trace, step)[variable.constant] =
                    unrolling_position(unrolling, variable, step);
        }
    }
    return trace;
}

void unrolling_exclude(Unrolling *unrolling, Lit guard, const Trace *trace) {
    const System *system = unrolling->system;
    g_autoptr(GArray) clause = indices_new();
    indices_add(clause, lit_not(guard));
    FOR_INDEX (step, trace->length + 1) {
        FOR_INDEX (i, system->variables->len) {
            Var variable = system_variable(system, i);
            if (exists_at(unrolling, variable, step))
                indices_add(
                    clause,
                    lit_not(encode(unrolling->encoder,
                                   var_lit(system, variable,
                                           trace_step(trace, step)[variable.constant], step))));
        }
    }
    sat_clause(unrolling->encoder->sat, (const Lit *)clause->data, clause->len);
}

// The solver's literals for "this action does not occur", split by whether that is so in the trace.
static void sort_actions(Unrolling *unrolling, const Trace *trace, GArray *absent,
                         GArray *present) {
    const System *system = unrolling->system;
    FOR_INDEX (i, system->variables->len) {
        Var variable = system_variable(system, i);
        uint32_t rest = var_rest(system, variable);
        FOR_INDEX (step, rest == NO_INDEX ? 0 : trace->length)
            indices_add(trace_step(trace, step)[variable.constant] == rest ? absent : present,
                        encode(unrolling->encoder, var_lit(system, variable, rest, step)));
    }
}

Trace *unrolling_simplify(Unrolling *unrolling, Pool *pool, Lit guard, Trace *trace) {
    Sat *sat = unrolling->encoder->sat;
    Work work = {.allowance = SIMPLIFYING_WORK};
    g_autoptr(GArray) absent = indices_new();
    g_autoptr(GArray) present = indices_new();
    sort_actions(unrolling, trace, absent, present);
    while (present->len > 0 && !work.stopped) {
        FOR_INDEX (i, absent->len)
            SAT_CLAUSE(sat, lit_not(guard), indices_at(absent, i));
        Lit fewer = sat_variable(sat);
        indices_add(present, lit_not(fewer));
        sat_clause(sat, (const Lit *)present->data, present->len);
        sat_assume(sat, guard);
        sat_assume(sat, fewer);
        if (sat_solve(sat, &work) != OUTCOME_FOUND)
            break;
        trace = unrolling_trace(unrolling, pool);
        absent->len = present->len = 0;
        sort_actions(unrolling, trace, absent, present);
    }
    return trace;
}
