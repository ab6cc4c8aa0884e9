// Whether a term can be `none` where it stands, as far as the conditions around it show.
#ifndef CPLUSC_FRONT_DESCRIPTION_GUARDS_H
#define CPLUSC_FRONT_DESCRIPTION_GUARDS_H

#include "front/description/description.h"

// The conjunctions around a part of a formula. The part matters only where their other conjuncts
// hold, so in `c=none ++ c>3` the comparison may take `c\=none` for granted.
typedef struct Guards Guards;
struct Guards {
    const Signature *signature;
    const Expr *formula;      // NULL if this link is a quantifier, or the outermost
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

// Warns of `f=t`, for an attribute t, where both could be `none`: CCalc passes over that case.
void check_attribute_equations(const Description *description);

#endif
