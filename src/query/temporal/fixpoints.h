// The evaluator that all temporal formulas compile to. Every set is a subset of `reachable`, which
// holds at least the reachable states.
#ifndef CPLUSC_QUERY_TEMPORAL_FIXPOINTS_H
#define CPLUSC_QUERY_TEMPORAL_FIXPOINTS_H

#include "base/components.h"
#include "engine/bdd.h"
#include "query/model.h"

typedef enum {
    FORMULA_SET,
    FORMULA_NOT,
    FORMULA_AND,
    FORMULA_STEP,     // a transition that satisfies `guard` leads to the operand
    FORMULA_NEXT,     // the same, but a dead end leads to itself
    FORMULA_UNTIL,    // along transitions that satisfy `guard`
    FORMULA_GLOBALLY, // a fair path, of transitions that satisfy `guard`, stays in the operand
    FORMULA_REFERENCE,
} FormulaKind;

typedef struct Unknown Unknown;
typedef struct Formula Formula;

struct Formula {
    FormulaKind kind;
    GPtrArray *operands;
    Lit lit;            // the set, or the guard
    bool ends_anywhere; // a path that comes to a dead end counts as fair
    Unknown *unknown;
    bool is_open;     // it depends on an unknown, so its set is not kept
    bool has_path[2]; // by truth: a single path can show that it has that
    Bdd focus;        // the only states at which its set need be right; BDD_EMPTY: all
    bool known;
    Bdd set;
};

// An equation of the mu-calculus.
struct Unknown {
    const Equation *equation;
    Formula *body;
    uint32_t index;
    Bdd value;
    GArray *history; // of Revision, shared by the equations that depend on each other
};

typedef struct {
    Unknown *unknown;
    Bdd before, after;
} Revision;

typedef struct {
    Pool *pool;
    Inquiry *inquiry;
    Space *space;
    Bdd initial, reachable, dead_ends;
    GArray *fairness; // of Lit
    Lit fair_when_idle;
    Formula *fair;        // the states from which CTL sees a path
    Formula *has_run;     // the same, or for a deontic rule those with a complete run; NULL: all
    GHashTable *unknowns; // by Equation
    GPtrArray *unsolved;
    GArray *uses;
    Unknown *defining; // the equation being compiled
} Evaluator;

// NULL after an error.
Evaluator *evaluator_new(Pool *pool, Inquiry *inquiry, const Question *question);

// Under the grounder's bindings. NULL after an error.
Formula *formula_compile(Evaluator *evaluator, const Expr *expr);

// Says that a whole formula will only be asked about these states.
void formula_focus(Formula *formula, Bdd states);

// Held in the caller's scope.
Bdd formula_set(Evaluator *evaluator, Formula *formula);

// Finds the value of every equation that has been compiled.
void evaluator_solve_equations(Evaluator *evaluator);

// Drops them, and with them every formula that refers to one.
void evaluator_forget_equations(Evaluator *evaluator);
// The dead ends at which a path of a GLOBALLY formula may stop.
Bdd formula_sinks(Evaluator *evaluator, const Formula *formula);

// A path that shows why the formula holds, or does not, in one of the `states`. With its variables
// only.
Trace *formula_witness(Evaluator *evaluator, Formula *formula, bool holds, Bdd states);

// Whether a path is worth showing when the formula holds. For an equation with `box` it is not.
bool formula_is_existential(const Formula *formula);

#endif
