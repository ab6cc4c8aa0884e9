// In: all that the loader has read. Out: the description, which everything after the front end
// works from.
#ifndef CPLUSC_FRONT_DESCRIPTION_H
#define CPLUSC_FRONT_DESCRIPTION_H

#include "front/statements.h"

// `:- fairness response if premise`. Each binding of its variables is a constraint of its own.
typedef struct {
    const Expr *premise; // true for weak fairness
    const Expr *response;
    const GPtrArray *variables;
    Span span;
} FairnessDirective;

typedef struct {
    Signature *signature;
    Macros *macros;
    GPtrArray *laws;
    GPtrArray *initially; // of Condition
    GPtrArray *fairness;  // of FairnessDirective
    GPtrArray *questions;
    GPtrArray *monitors;
    GPtrArray *timers;
    const LogMapping *log; // NULL without `:- log`
    Display display;
} Description;

static inline bool fluent_is_shown(const Description *description, uint32_t constant) {
    return description->display.shown[constant] &&
           !kind_is_action(constant_kind(description->signature, constant));
}

// By family: whether a law other than its declaration can cause it.
const bool *families_caused(Pool *pool, const Description *description);

// A formula about one state, or with `allows_actions` about a state and its event. NULL after an
// error.
Condition *read_condition(Signature *signature, Pool *pool, const Term *term, Nesting nesting,
                          bool allows_actions);

// The conjunctions and quantifiers that enclose a subformula, innermost first. The subformula
// matters only where the other conjuncts hold. `c=none ++ c>3` is stored as `-(c\=none & -(c>3))`,
// so its comparison may assume `c\=none`.
typedef struct Guards Guards;
struct Guards {
    const Signature *signature;
    const Expr *formula;      // a conjunction, or the condition of a sum; or NULL
    const Variable *variable; // of a quantifier
    const Guards *outer;
};

typedef void AtomVisitor(const Expr *atom, const Guards *guards, void *context);

// Visits each atom and comparison of the laws, questions, norms and monitors.
void visit_guarded_atoms(const Description *description, AtomVisitor *visit, void *context);
bool may_be_none(const Expr *term, const Guards *guards);

static inline bool expr_is_attribute(const Expr *term) {
    return term->kind == EXPR_CONSTANT && term->family->kind == KIND_ATTRIBUTE;
}

// Warns of `f=t`, for an attribute t, where both could be `none`: CCalc has no instance for that.
void check_attribute_equations(const Description *description);

// `shown` are the texts of `--show`. With `only_query_files`, the spec's own questions are checked
// but left out. NULL after an error; but for an editor, it has whatever could be read.
Description *description_read(Loader *loader, const GPtrArray *shown, bool only_query_files,
                              bool is_lifted);

// The questions of a fork of the description's loader, which may also declare variables for them.
// The description stays as it is. NULL after an error.
const GPtrArray *description_read_questions(const Description *description, const Loader *loader);

#endif
