// Matching patterns such as `loc(X,_)` against ground terms.
#ifndef CPLUSC_FRONT_RESOLVE_MATCH_H
#define CPLUSC_FRONT_RESOLVE_MATCH_H

#include "front/resolve/expr.h"

// Extends `bindings` so that `pattern` is `value`. What is not a variable, value or name matches
// anything.
bool expr_match(const Signature *signature, const Expr *pattern, Value value, Bindings *bindings);

// The same for a constant's name, which need not have been interned.
bool expr_match_ground(const Signature *signature, const Expr *pattern, Ground constant,
                       Bindings *bindings);

// The constant of an atom that says that a Boolean one is true; NULL for any other formula.
static inline const Expr *expr_true_constant(const Expr *formula) {
    return formula->kind == EXPR_ATOM && formula->arguments[0]->kind == EXPR_CONSTANT &&
                   formula->arguments[1]->kind == EXPR_VALUE &&
                   formula->arguments[1]->value == VALUE_TRUE
               ? formula->arguments[0]
               : NULL;
}

// The constants whose names the pattern could match under `bindings`, and perhaps others of their
// families. The caller frees the array.
GArray *pattern_candidates(const Signature *signature, const Expr *pattern,
                           const Bindings *bindings);

#endif
