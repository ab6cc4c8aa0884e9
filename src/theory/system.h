// In: a causal theory. Out: its transition system, by completion, as circuits for the states and
// the transitions. A condition on paths can be restated as a reachability problem over it.
#ifndef CPLUSC_THEORY_SYSTEM_H
#define CPLUSC_THEORY_SYSTEM_H

#include "base/components.h"
#include "theory/circuit.h"
#include "theory/ground.h"

// How often a variable takes a new value: a fluent, a rigid constant, an action.
typedef enum { PER_STATE, PER_PATH, PER_EVENT } Lifetime;

// A multi-valued variable. Exactly one of its atoms holds, but the circuit does not say so: each
// engine encodes that in its own way.
typedef struct {
    uint32_t constant; // NO_INDEX for an auxiliary variable, such as a clock or a latch
    uint32_t first_atom, size;
    Lifetime lifetime;
    Lit update; // of a simple fluent: its completion at step 1; else true
    Lit frame;  // what `update` equals when only inertia and static laws apply; else NO_LIT
} Var;

// The completion of a causal theory, as a circuit over as few variables as possible. A constant
// that its laws define without a cycle is a gate, not a variable.
typedef struct {
    const Theory *theory;
    Circuit *circuit;
    GArray *variables;
    GArray *atom_variables; // by atom; NO_INDEX for a gate
    Lit *meaning;           // by atom: its truth at step 0, as a circuit over the variables

    // By atom: the bodies of its strict and of its defeasible rules; for a simple fluent, at
    // step 1.
    Lit *strict, *weak;
    Lit *forced;  // by atom of a simple fluent: the bodies of its strict static rules, at step 0
    bool *cyclic; // by constant

    Lit state;           // step 0 is a state
    Lit constraints;     // on a transition from step 0 to step 1, besides the updates
    Lit law_constraints; // `constraints`, before a copy added to them
    Lit initial;
    // `state` and `constraints` without the completion of the constants that are variables.
    Lit state_checks, event_checks;
} System;

// NULL after an error. With `for_narratives`, an exogenous action is false unless named or caused.
System *system_new(Pool *pool, const Theory *theory, bool for_narratives);

// A copy to which variables and constraints can be added.
System *system_copy(Pool *pool, const System *system);
Var system_add_variable(System *system, uint32_t constant, uint32_t size);

// An auxiliary variable that keeps its first value along a path.
Var system_add_frozen(System *system, uint32_t size);

// An auxiliary Boolean variable.
typedef struct {
    Lit now, next; // that it is true at step 0, and at step 1
} Flag;

Flag system_add_flag(System *system);

// The same transitions, with frame axioms for the bits of the wide numbers that `lit` reads. A
// solver could derive those only value by value.
const System *system_with_bit_frames(Pool *pool, const System *system, Lit lit);

// A measure of what it costs to encode the system.
static inline uint32_t system_size(const System *system) {
    return system->theory->rules->len + atom_count(system->theory->signature);
}

// How many bits it takes to write a state, and an event.
uint32_t system_state_bits(const System *system);
uint32_t system_event_bits(const System *system);

static inline Var system_variable(const System *system, uint32_t index) {
    return AT(system->variables, Var, index);
}
static inline uint32_t system_variable_of(const System *system, uint32_t atom) {
    return indices_at(system->atom_variables, atom);
}
// The variable that an atom belongs to, which must not be a gate.
static inline Var system_owner(const System *system, uint32_t atom) {
    return system_variable(system, system_variable_of(system, atom));
}

Lit var_lit(const System *system, Var variable, uint32_t position, uint32_t step);

// For an action: the position of its null value, which means that it does not occur. NO_INDEX if it
// has none, or for any other variable.
uint32_t var_null(const System *system, Var variable);

// The condition that step 0 is the state with these positions, by constant.
Lit system_state_lit(const System *system, const uint32_t *positions);
// The conjunction of the constraints and all updates. It does not include `state` at either step.
Lit system_transition(const System *system);

#define ANY_STEP NO_INDEX

// The distinct variables that have an input at `step` among the nodes that `cone` has visited. The
// caller frees the array.
GArray *system_variables_read(const System *system, const Fold *cone, uint32_t step);

// By variable: whether one of `lits` reads it at `step`. The caller frees the marks.
bool *system_mark_read(const System *system, const Lit *lits, uint32_t count, uint32_t step);

// Adds an offset to the step of every input of a circuit over variables.
typedef struct {
    const System *system;
    Fold *rewriter;
    int64_t offset;
} Shifter;

Shifter *shifter_new(Pool *pool, const System *system);
Lit shift(Shifter *shifter, Lit lit, int64_t offset);

// A rewriter from circuits over atoms to circuits over variables.
Fold *translator_new(Pool *pool, const System *system);

// One step of a trace, to be read by the folds of moment_evaluator.
typedef struct {
    const Signature *signature;
    const uint32_t *positions;
} Moment;

// A rewriter that gives true or false for a circuit about one state and its event. It must be reset
// when the moment changes.
Fold *moment_evaluator(Pool *pool, const System *system, Moment *moment);

Simulator *system_simulator(Pool *pool, const System *system);

// Given a trace with values for the variables, computes those of the other constants.
void system_complete_trace(const System *system, Trace *trace);

// The completion of one constant c. Let S(v) be the disjunction of the bodies of the strict rules
// for value v, and D(v) that of the defeasible ones. The completion is: c=v if and only if S(v) or
// (D(v) and c=v).

typedef struct {
    uint32_t size;
    const Lit *strict, *weak; // by value: S(v) and D(v)
} Choice;

// The completion formula, where values[v] is the literal for c=v.
Lit choice_completion(Circuit *circuit, Choice choice, const Lit *values);

// The index of the choice that defines an input, or NO_INDEX.
typedef uint32_t InputOwner(const void *context, Node input);

// Sorts `count` choices topologically, each after those that its rules read.
Components choices_order(Pool *pool, Circuit *circuit, const Choice *choices, uint32_t count,
                         InputOwner *owner, const void *context);

// Whether it is evident that no two defeasible rules for different values apply at once, so that
// the constant is a function of the bodies. One way is that each D(v) has guards[v] as a conjunct,
// where the guards exclude each other. `guards` may be NULL.
bool choice_is_determined(const Circuit *circuit, Choice choice, const Lit *guards);

// Sets options[v] to the condition under which c=v satisfies the completion. For a determined
// choice at most one option holds. Returns the condition that some value does.
Lit choice_options(Circuit *circuit, Choice choice, Lit *options);

// Restates a condition on whole paths as "reach a target from an initial state", by adding a clock
// and latches (history variables) to the system. For `2:p & maxstep:q`, the clock lets a constraint
// require p at step 2, and q is the target. A path determines the values of the added variables, so
// paths correspond one to one and counts are preserved.

typedef struct {
    const System *system;
    Lit initial, target; // about step 0
    uint32_t longest;    // or UNBOUNDED
} Reachability;

// A condition on paths of `shortest` to `longest` steps, written for a path of `length` steps. The
// steps from `length - tail` on are relative to the end of the path, and the others to its start.
typedef struct {
    Lit condition;
    Lit every_transition; // about steps 0 and 1
    uint32_t length, tail;
    uint32_t shortest, longest;
} PathCondition;

static inline PathCondition condition_at_length(Lit condition, uint32_t length) {
    return (PathCondition){condition, LIT_TRUE, length, 0, length, length};
}

Reachability reachability_of(Pool *pool, const System *system, PathCondition paths);

// One problem, without a bound, that has a solution when any of several conditions (at least one)
// has.
Reachability reachability_of_any(Pool *pool, const System *system, const GArray *conditions);

// A path is fair if `response` holds on infinitely many of its transitions, or `premise` on only
// finitely many. Both are circuits over steps 0 and 1.
typedef struct {
    Lit premise, response;
} Fairness;

static inline bool fairness_is_strong(Fairness constraint) {
    return constraint.premise != LIT_TRUE;
}

// Is there a path from an initial state that comes to one of the `ends`, or that is infinite and
// fair and from some step on stays in `finally`?
typedef struct {
    const System *system;
    Lit initial, ends, finally; // about step 0
    const GArray *fairness;     // of Fairness
} Liveness;

// Liveness as safety (Biere, Artho and Schuppan, "Liveness checking as safety checking", 2002). The
// system is extended to guess a state, and to record what happens from a visit to it on. The target
// is a return to that state that closes a fair loop. It does not include the ends.
typedef struct {
    Reachability problem;
    Lit in_loop; // about step 0: the transition into this state was part of the loop
} LassoProblem;

// With `is_compared`, by variable, a return need only restore the variables that are marked. That
// over-approximates the lassos.
LassoProblem lasso_problem(Pool *pool, Liveness liveness, const bool *is_compared);

// The steps that a circuit mentions, counting an event as leading to the next step.
typedef struct {
    uint32_t first, last;
} StepRange;

// The fold that step_range needs. A circuit over rigid constants alone has `first` NO_INDEX.
Fold *step_ranges_new(Pool *pool, const System *system);
StepRange step_range(Fold *ranges, Lit lit);

#endif
