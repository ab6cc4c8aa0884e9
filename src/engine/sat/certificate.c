// Checks the proof that a target is unreachable, whichever engine found it, with a fresh SAT
// solver: one call for initiation and safety, and one for consecution.

#include "engine/sat.h"

Outcome certify_invariant(Reachability problem, Lit invariant, Solver solver, Work *work) {
    g_assert(invariant != NO_LIT);
    g_autoptr(Pool) scratch = pool_new();
    Circuit *circuit = problem.system->circuit;
    Unrolling *fresh = unrolling_new(scratch, problem.system, solver);
    Sat *sat = fresh->encoder->sat;
    Lit misses_initial = circuit_and(circuit, problem.initial, lit_not(invariant));
    Lit has_target = circuit_and(circuit, problem.target, invariant);
    sat_assume(sat, unrolling_guard(fresh, circuit_or(circuit, misses_initial, has_target)));
    Outcome counterexample = sat_solve(sat, work);
    if (counterexample == OUTCOME_NONE && !lit_is_constant(invariant)) {
        unrolling_extend(fresh);
        encoder_require(
            fresh->encoder, LIT_TRUE,
            circuit_and(circuit, invariant, lit_not(shift(fresh->shifter, invariant, 1))));
        counterexample = sat_solve(sat, work);
    }
    if (counterexample == OUTCOME_FOUND)
        report_error(problem.system->theory->diagnostics, NO_SPAN,
                     "internal error: the invariant of an engine's proof is not inductive");
    return counterexample == OUTCOME_NONE ? OUTCOME_NONE : OUTCOME_UNKNOWN;
}
