// The symbolic evaluator that all temporal formulas compile to. Its operators are the existential
// ones of CTL, with a guard on the transitions, and references to fixpoint equations. Every set is
// a subset of `reachable`, which has at least the reachable states.
#ifndef CPLUSC_QUERY_TEMPORAL_FIXPOINTS_H
#define CPLUSC_QUERY_TEMPORAL_FIXPOINTS_H

#include "base/components.h"
#include "engine/bdd.h"
#include "query/model.h"

typedef enum {
    FORMULA_SET, // the states that satisfy `lit`
    FORMULA_NOT,
    FORMULA_AND,
    FORMULA_STEP,      // diamond: a transition that satisfies `lit` leads to the operand
    FORMULA_NEXT,      // EX: the same, but a dead end leads to itself
    FORMULA_UNTIL,     // EU, along transitions that satisfy `lit`
    FORMULA_GLOBALLY,  // fair EG, along transitions that satisfy `lit`
    FORMULA_REFERENCE, // the current value of `unknown`
} FormulaKind;

typedef struct Unknown Unknown;
typedef struct Formula Formula;

struct Formula {
    FormulaKind kind;
    GPtrArray *operands;
    Lit lit;            // a condition on states, or the guard on transitions
    bool ends_anywhere; // a path that comes to a dead end counts as fair
    Unknown *unknown;
    bool is_open;     // it depends on an unknown, so its set is not cached
    bool has_path[2]; // by truth value: a path can be a witness or counterexample
    Bdd focus;        // the only states at which its set need be right; BDD_EMPTY: all
    bool known;       // `set` is cached
    Bdd set;
    FairStates fair; // of GLOBALLY, once its set is known
};

// An equation of the mu-calculus.
struct Unknown {
    const Equation *equation;
    Formula *body;
    uint32_t index;
    Bdd value;
    GArray *history; // of Revision, shared by the equations that depend on each other
};

// One change of an unknown during the iteration. A witness replays these backward.
typedef struct {
    Unknown *unknown;
    Bdd before, after;
} Revision;

typedef struct {
    Pool *pool;
    Task *task;
    Space *space;
    Bdd initial, reachable, dead_ends;
    GArray *fairness; // of Fairness
    Lit fair_when_idle;
    Formula *fair;        // the states from which CTL sees a path
    Formula *has_run;     // the same, or for a deontic rule those with a complete run; NULL: all
    GHashTable *unknowns; // by Equation
    GPtrArray *in_order;  // the unknowns, by index
    GArray *dependencies; // of Edge: from an unknown to those that its body refers to
    Unknown *defining;    // the equation being compiled
} Evaluator;

// One that can compile formulas, without regard to fairness, but has no sets of states.
Evaluator *evaluator_without_space(Pool *pool, Task *task);

// NULL after an error.
Evaluator *evaluator_new(Pool *pool, Task *task, const Question *question);

// Under the grounder's bindings. NULL after an error.
Formula *formula_compile(Evaluator *evaluator, const Expr *expr);

// That the response of each fairness constraint can always still come. Every reachable state then
// has a fair path, so fairness changes the truth of no operator but EG and those that are defined
// by it.
Formula *formula_responses_possible(Evaluator *evaluator);

// Declares that only the truth of `formula` in `states` matters, so that a fixpoint may stop early.
void formula_focus(Formula *formula, Bdd states);

// The states that satisfy the formula. The BDD is held in the caller's scope.
Bdd formula_set(Evaluator *evaluator, Formula *formula);

// Finds the value of every equation that has been compiled.
void evaluator_solve_equations(Evaluator *evaluator);

// Forgets the equations. A formula that refers to one must not be used again.
void evaluator_forget_equations(Evaluator *evaluator);

// A witness, or with `holds` false a counterexample, from one of the `states`. It has values only
// for the variables of the system.
Trace *formula_witness(Evaluator *evaluator, Formula *formula, bool holds, Bdd states);

// Whether a path is worth showing when the formula holds. For an equation with `box` it is not.
bool formula_is_existential(const Formula *formula);

#endif
