// Bounded search in which most of a large system stays as it starts.
#include "engine/sat.h"

#include "theory/approximation.h"

Outcome find_idle_start(Pool *pool, Reachability problem, Solver solver, Work *work,
                        uint32_t **positions) {
    g_autoptr(Pool) scratch = pool_new();
    const System *system = problem.system;
    Unrolling *first = unrolling_from(scratch, system, solver, problem.initial);
    Outcome outcome = sat_solve(first->encoder->sat, work);
    if (outcome != OUTCOME_FOUND)
        return outcome;
    *positions = POOL_MANY(pool, uint32_t, system->variables->len);
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        (*positions)[index] = variable.lifetime != PER_EVENT
                                  ? unrolling_position(first, variable, 0)
                              : variable.constant == NO_INDEX
                                  ? NO_INDEX
                                  : constant_idle(system->theory->signature, variable.constant);
    }
    return outcome;
}

Trace *find_path_without(Pool *pool, Reachability problem, const bool *is_idle, Solver solver,
                         Work *work) {
    g_autoptr(Pool) scratch = pool_new();
    const System *system = problem.system;
    uint32_t *held = NULL;
    if (find_idle_start(scratch, problem, solver, work, &held) != OUTCOME_FOUND)
        return NULL;
    FOR_INDEX (index, system->variables->len) {
        uint32_t constant = system_variable(system, index).constant;
        if (constant == NO_INDEX || !is_idle[constant])
            held[index] = NO_INDEX;
    }
    Reachability part = under_approximate(scratch, problem, held, NULL).problem;
    Unrolling *unrolling = unrolling_from(scratch, part.system, solver, part.initial);
    for (; unrolling->length <= system->theory->limits->of[LIMIT_LENGTH];
         unrolling_extend(unrolling)) {
        // As in any bounded search, the prospects get worse with the length.
        work->surcharge = unrolling->length / STEPS_PER_SURCHARGE;
        Lit guard =
            unrolling_guard(unrolling, shift(unrolling->shifter, part.target, unrolling->length));
        sat_assume(unrolling->encoder->sat, guard);
        Outcome outcome = sat_solve(unrolling->encoder->sat, work);
        if (outcome == OUTCOME_UNKNOWN)
            return NULL;
        if (outcome == OUTCOME_NONE)
            continue;
        Trace *path = unrolling_simplify(unrolling, pool, guard, unrolling_trace(unrolling, pool));
        fill_in_held(system, held, path);
        return path;
    }
    return NULL;
}
