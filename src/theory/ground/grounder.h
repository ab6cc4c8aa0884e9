// Turns an expression into a circuit over atoms, under a binding of its variables.
#ifndef CPLUSC_THEORY_GROUND_GROUNDER_H
#define CPLUSC_THEORY_GROUND_GROUNDER_H

#include "theory/circuit.h"
#include "theory/ground/cases.h"
#include "theory/ground/join_order.h"
#include "theory/ground/theory.h"

typedef struct {
    Span span;
    Value error;
} ArithmeticFault;

// The position of a constant's value at a step.
typedef uint32_t Oracle(const void *context, uint32_t constant, uint32_t step);

typedef struct {
    const Theory *theory;
    Pool *pool;
    Circuit *circuit;
    Bindings bindings;
    uint32_t maxstep;
    bool ignores_folding;
    bool is_idle;       // no action occurs, as in the loop of a dead end
    bool assumes_steps; // an atom beyond the last step is noted, but left open so that it hides no
                        // other
    Oracle *oracle;     // if set, every formula comes out true or false
    const void *oracle_context;

    // Mentions of steps that a path of `maxstep` does not have.
    const Expr *beyond;
    uint32_t length_needed; // by those that a longer path would have

    Span subject; // blamed for passing a limit
    uint64_t instances;
    uint64_t effort; // terms and formulas looked at, as an instance can be of any size
    bool exhausted;
    GArray *cases;
    GArray *faults;
    Fold *faultless; // rewrites the errors to false; NULL until there is one
    GHashTable *memo;
} Grounder;

Grounder *grounder_new(Pool *pool, const Theory *theory);

// Starts on another statement, length or oracle.
void grounder_restart(Grounder *grounder, Span subject);

// An error in arithmetic becomes an input of its own, as a guard may yet rule it out.
Lit ground_formula(Grounder *grounder, const Expr *formula);
// Reports an error that can affect the truth of one of `lits`, and returns false. Else takes the
// errors out of them.
bool grounder_check(Grounder *grounder, Lit *lits, uint32_t count);
Lit grounder_fault(Grounder *grounder, Span span, Value error);

// Plans, grounds and checks. NO_LIT after an error.
Lit ground_checked(Grounder *grounder, const Expr *formula);

// The value of a term that reads no constant.
Value ground_value(Grounder *grounder, const Expr *term);

// Pushes a term's cases on `cases`; the caller drops them. `cap` is for a count: see cases_sum.
Cases ground_term(Grounder *grounder, const Expr *term);
Cases ground_count(Grounder *grounder, const Expr *count, int64_t cap);

// Pushes the names of the constants that `reference` can be; VALUE_UNDEFINED for none.
Cases ground_reference(Grounder *grounder, const Expr *reference);

// The constant that a reference without nested constants names, or NO_INDEX.
uint32_t ground_constant(Grounder *grounder, const Expr *reference, Value *error);

// The step at which `reference` reads `constant`; NO_INDEX if the path has no such step.
uint32_t ground_step(Grounder *grounder, const Expr *reference, uint32_t constant);

Lit ground_atom(Grounder *grounder, uint32_t constant, uint32_t position, uint32_t step);

// Counts work. Returns false, having said why, once a limit is passed.
bool grounder_spend(Grounder *grounder, uint64_t instances);

// For a loop whose work has been counted beforehand, but which may yet make too many gates.
static inline bool grounder_can_go_on(Grounder *grounder) {
    return grounder_spend(grounder, 0);
}

// The values of one variable, bound in turn by binder_next.
typedef struct {
    const Variable *variable;
    Cases generated;
    uint32_t next, count;
    bool from_generator;
} Binder;

Binder binder_start(Grounder *grounder, const Variable *variable, const Expr *generator);
bool binder_next(Grounder *grounder, Binder *binder);

// For leaving the loop early.
void binder_stop(Grounder *grounder, const Binder *binder);

// Calls `visit` with each binding of the join whose tests are not false, until it returns false.
typedef bool BindingVisitor(Grounder *grounder, Lit tests, void *context);
void ground_join(Grounder *grounder, const Join *join, BindingVisitor *visit, void *context);

// The same for some levels of a join, after `tests`. Returns false if `visit` did.
bool ground_levels(Grounder *grounder, const Level *levels, uint32_t count, Lit tests,
                   BindingVisitor *visit, void *context);

#endif
