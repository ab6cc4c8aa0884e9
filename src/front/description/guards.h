// Whether a term can be `none` where it stands, as far as the conditions around it show.
#ifndef CPLUSC_FRONT_DESCRIPTION_GUARDS_H
#define CPLUSC_FRONT_DESCRIPTION_GUARDS_H

#include "front/description/description.h"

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

// Visits each atom and comparison of the laws, questions and monitors.
void visit_guarded_atoms(const Description *description, AtomVisitor *visit, void *context);
bool may_be_none(const Expr *term, const Guards *guards);

static inline bool expr_is_attribute(const Expr *term) {
    return term->kind == EXPR_CONSTANT && term->family->kind == KIND_ATTRIBUTE;
}

// Warns of `f=t`, for an attribute t, where both could be `none`: CCalc has no instance for that.
void check_attribute_equations(const Description *description);

#endif
