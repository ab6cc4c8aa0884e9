// A norm says which fluents are the power, the permission and the obligation to perform an act, as
// Jones and Sergot distinguish them ("A formal characterisation of institutionalised power", 1996).
#ifndef CPLUSC_FRONT_RESOLVE_NORM_H
#define CPLUSC_FRONT_RESOLVE_NORM_H

#include "front/resolve/resolver.h"

typedef struct {
    Span span;
    const Term *term;     // its clauses, with macros expanded
    const Expr *act;      // an atom of an action, whose arguments and value read no constant
    const Expr *agent;    // a term that reads no constant
    GPtrArray *variables; // of the act; nothing else in the norm has a free variable
    // The first of those, which the obligation has. It is met by the act with any values of the
    // rest.
    GPtrArray *obliged;
    // About a state. NULL where the clause is left out.
    const Expr *power, *permission, *obligation;
    int64_t within;   // 0: an obligation has no deadline
    uint32_t deepest; // the most quantifiers that are open at once in the clauses
} Norm;

static inline const Family *norm_family(const Norm *norm) {
    return norm->act->arguments[0]->family;
}

// `formula`, for some values of the variables that the obligation lacks.
const Expr *norm_for_some(Pool *pool, const Norm *norm, const Expr *formula);

// `acts(Ag)`, `compliant(Ag)` or `compliant`; NULL for any other term.
const Expr *resolve_conduct(Resolver *resolver, const Term *term);

#endif
