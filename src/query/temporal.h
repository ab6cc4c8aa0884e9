// In: a CTL formula, equations of the mu-calculus, or a deontic rule. Out: a verdict, with a
// counterexample or witness, by fixpoints on BDDs.
#ifndef CPLUSC_QUERY_TEMPORAL_H
#define CPLUSC_QUERY_TEMPORAL_H

#include "query/result.h"

// Builds ahead of time the BDDs that do not depend on the formula. The next checker of the model
// takes them, and is charged for them as if it had built them.
void prepare_reachable_space(Model *model);

typedef struct Checker Checker;

Checker *checker_new(Task *task, const Question *question);

// Whether a CTL claim has existential operators, and only such operators as an abstraction can
// prove.
bool suits_abstraction(const Expr *claim);
// A checker for such a claim in a system without dead ends. It does without the BDDs of the whole
// system, and its verdict is unknown if the property fails.
Checker *checker_by_abstraction(Task *task, const Question *question);

// Releases the BDD store. The checker may be NULL, or closed already.
void checker_close(Checker *checker);
// Sets the verdict and path of `result`, for the current values of the `by` variables.
void checker_judge(Checker *checker, Result *result);

// These add warnings to the result, once all the verdicts are in.
void checker_warn_of_dead_end(const Checker *checker, Result *result);
void checker_find_unfair_state(Checker *checker, Result *result);

// Whether the property is found to hold with another claim. `context` is the checker.
bool checker_claim_holds(const Expr *claim, void *context);

// A path from an initial state to a dead end. NULL if there is none, or the work runs out.
const Trace *find_reachable_dead_end(Task *task);

// The states that have a self-loop in which no action occurs.
Lit can_idle_circuit(const System *system);

// Whether a SAT solver can show that every state has one. If so, there is no dead end.
bool can_always_idle(Task *task);

// Exact on the reachable states. NO_LIT after an error.
Lit dead_ends_circuit(Task *task);

// The condition that no action occurs at step 0.
Lit idle_event_circuit(const System *system);

// The condition that each state variable has the same value at steps 0 and 1.
Lit same_state_circuit(const System *system);

#endif
