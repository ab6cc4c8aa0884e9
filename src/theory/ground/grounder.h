// Turns an expression into a circuit over atoms, under a binding of its variables.
#ifndef CPLUSC_THEORY_GROUND_GROUNDER_H
#define CPLUSC_THEORY_GROUND_GROUNDER_H

#include "theory/ground/cases.h"
#include "theory/ground/join_order.h"
#include "theory/ground/theory.h"

typedef struct {
    Span span;
    Value error;
} ArithmeticFault;

// Gives the value of a constant at a step, as a position in its domain.
typedef uint32_t Oracle(const void *context, uint32_t constant, uint32_t step);

typedef struct {
    const Theory *theory;
    Pool *pool;
    Circuit *circuit;
    Bindings bindings;
    uint32_t maxstep;
    bool ignores_folding; // atoms stay inputs even where the laws fix their value
    bool is_idle;         // no action occurs, as in the self-loop of a dead end
    // An atom beyond the last step becomes an input instead of false, so that it cannot
    // short-circuit a formula before its other time stamps have been seen.
    bool assumes_steps;
    Oracle *oracle; // if set, it supplies all atoms, and formulas evaluate to true or false
    const void *oracle_context;
    const bool *recursive_families; // if set, formulas give reducts, in which these must be derived

    const Expr *beyond;     // the latest reference to a step that a path of `maxstep` lacks
    uint32_t length_needed; // the least path length that has all such steps

    Span subject; // where an exceeded limit is reported
    uint64_t instances;
    uint64_t effort;      // subexpressions visited
    bool exhausted;       // a limit was exceeded, and results mean nothing
    GArray *cases;        // the stack of all case lists
    GArray *faults;       // of ArithmeticFault
    Fold *without_faults; // rewrites the errors to false; NULL until there is one
    GHashTable *memo;     // from a subformula and the values of its free variables to its literal
    GHashTable *chains;   // of order.c, by constant, step and direction
    GHashTable *bits;     // of binary.c, by constant and step
} Grounder;

Grounder *grounder_new(Pool *pool, const Theory *theory);

// Forgets the memo and the pending errors. Call it whenever the statement, `maxstep` or the oracle
// changes.
void grounder_restart(Grounder *grounder, Span subject);

// An arithmetic error is not reported at once, since a guard may rule it out. It becomes a fresh
// input, a fault, so the result must go through grounder_check.
Lit ground_formula(Grounder *grounder, const Expr *formula);
Lit grounder_fault(Grounder *grounder, Span span, Value error);

// Replaces the faults in `lits` by false. If one of them can affect the truth of a literal, reports
// it and returns false.
bool grounder_check(Grounder *grounder, Lit *lits, uint32_t count);

// plan_formula, ground_formula and grounder_check in one. NO_LIT after an error.
Lit ground_checked(Grounder *grounder, const Expr *formula);

// The value of a term that reads no constant.
Value ground_value(Grounder *grounder, const Expr *term);

// Pushes a term's cases on `cases`; the caller drops them. A count or sum of `cap` or more may
// be given as any value from `cap` up.
Cases ground_term(Grounder *grounder, const Expr *term);
Cases ground_count(Grounder *grounder, const Expr *count, int64_t cap);

// Pushes the names of the constants that `reference` can be; VALUE_UNDEFINED for none.
Cases ground_reference(Grounder *grounder, const Expr *reference);

// The constant that a reference without nested constants names, or NO_INDEX. `name` receives the
// ground name, or the error in its arguments.
uint32_t ground_constant(Grounder *grounder, const Expr *reference, Value *name);

// A comparison of a constant of a wide range with a number; NO_LIT for any other.
Lit ground_order_comparison(Grounder *grounder, const Expr *comparison);
// The same for two constants, if one has a wide range.
Lit ground_binary_comparison(Grounder *grounder, const Expr *comparison);

// The step at which `reference` reads `constant`; NO_INDEX if the path has no such step.
uint32_t ground_step(Grounder *grounder, const Expr *reference, uint32_t constant);

Lit ground_atom(Grounder *grounder, uint32_t constant, uint32_t position, uint32_t step);

// For a reduct: that the atom is derived. NO_LIT if it need only be true.
Lit reduct_atom(Grounder *grounder, const Expr *reference, uint32_t constant, uint32_t position);
// `truth`, and for a reduct that the constants in the terms of an atom or comparison are derived.
Lit reduct_operands(Grounder *grounder, const Expr *formula, Lit truth);

// Charges `instances` to the limit. Returns false, after reporting it, once a limit is exceeded.
bool grounder_spend(Grounder *grounder, uint64_t instances);

// Checks the limits inside a loop whose instances were charged in advance: it can still exceed the
// limit on gates.
static inline bool grounder_can_go_on(Grounder *grounder) {
    return grounder_spend(grounder, 0);
}

// While time stamps are being collected (`assumes_steps`), only a subformula that reads no constant
// may short-circuit. Any other could have a different value on a longer path.
static inline bool may_short_circuit(const Grounder *grounder, const Expr *decided) {
    return !grounder->assumes_steps || !(decided->reads & READS_CONSTANT);
}

// An iterator that binds a variable to each of its values in turn.
typedef struct {
    const Variable *variable;
    Cases generated;
    uint32_t next, count;
    bool from_generator;
} Binder;

Binder binder_start(Grounder *grounder, const Variable *variable, const Expr *generator);
bool binder_next(Grounder *grounder, Binder *binder);

// For a loop that is never left early.
#define FOR_BINDINGS(grounder, variable, generator)                                                \
    for (Binder binder = binder_start(grounder, variable, generator);                              \
         binder_next(grounder, &binder);)

// Unbinds the variable. Needed only when the loop ends before binder_next returns false.
void binder_stop(Grounder *grounder, const Binder *binder);

// Calls `visit` with each binding of the join whose tests are not false, until it returns false.
typedef bool BindingVisitor(Grounder *grounder, Lit tests, void *context);
void ground_join(Grounder *grounder, const Join *join, BindingVisitor *visit, void *context);

// The same for `count` levels of a join, where `tests` is the conjunction of the earlier tests.
// Returns false if `visit` did.
bool ground_levels(Grounder *grounder, const Level *levels, uint32_t count, Lit tests,
                   BindingVisitor *visit, void *context);

#endif
