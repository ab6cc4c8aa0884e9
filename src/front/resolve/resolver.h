// Turns the terms of one statement into expressions, checking names, arities and sorts.
#ifndef CPLUSC_FRONT_RESOLVE_RESOLVER_H
#define CPLUSC_FRONT_RESOLVE_RESOLVER_H

#include "front/resolve/expr.h"

// A constant nested in a term, as `dest(B)` is in `loc(B)=dest(B)`, may lack a value: an attribute
// may be `none`, or an argument may be outside its sort. The formula then needs a guard,
// EXPR_DEFINED. This says where the guard is conjoined.
typedef enum {
    NESTING_HOISTED, // to the whole body or query item, or inside the quantifier it depends on
    NESTING_LOCAL,   // to its own atom or comparison
    NESTING_HEAD,    // local, and `c=d` is an atom of c
    NESTING_WHERE,   // constants are names, and have no values
} Nesting;

// Which temporal operators a formula may have.
typedef enum { LOGIC_NONE, LOGIC_CTL, LOGIC_LTL } Logic;

typedef struct {
    Signature *signature;
    Pool *pool;
    Nesting nesting;
    const Expr *stamp;     // of the constants being read; NULL: they need an explicit one
    Dependence dependence; // of the constants being read
    bool allows_stamps;
    Logic logic;
    bool allows_head_braces;
    bool allows_wild_cards;
    bool wants_objects;      // suggest declaring an unknown name as an object, not a variable
    bool implicit_variables; // an undeclared name with a capital ranges over all objects
    Wanted wanted;

    GPtrArray *variables; // the free ones, by slot
    GPtrArray *bound;
    uint32_t deepest;  // the most quantifiers that were open at once
    GPtrArray *guards; // hoisted, and not yet conjoined to a formula
    bool failed;
} Resolver;

// Reads formulas about one state, or a state and its event.
Resolver resolver_new(Signature *signature, Pool *pool, Nesting nesting);

// These never return NULL: after an error, `failed` is set and the result is an EXPR_ANY.
const Expr *resolve_formula(Resolver *resolver, const Term *term);
const Expr *resolve_term(Resolver *resolver, const Term *term, const Sort *expected);

// A term in which constants stand for themselves.
const Expr *resolve_name(Resolver *resolver, const Term *term);

// A constant, with `_` allowed in its arguments; a bare name stands for any arguments.
const Expr *resolve_pattern(Resolver *resolver, const Term *term);

// The conjunction of `formula` and the pending hoisted guards.
const Expr *resolver_add_guards(Resolver *resolver, const Expr *formula);

// Reports an error if `formula` mentions a constant that is one of `reads`.
void resolver_forbid(Resolver *resolver, const Expr *formula, unsigned reads, const char *reason);

const Expr *resolver_fail(Resolver *resolver, Span span, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

// The variable that `term` names, or NULL. A new free variable is added to `variables`.
const Variable *resolver_variable(Resolver *resolver, const Term *term);
const Variable *resolver_add_variable(Resolver *resolver, const char *name, const Sort *sort,
                                      Span span);

// Shared by the parts of the resolver.
typedef struct {
    ExprKind kind; // EXPR_EXISTS or EXPR_COUNT
    Term *const *binders;
    uint32_t binder_count;
    const Term *body;   // NULL in a sum without `if`
    const Term *weight; // of a sum; or NULL
    bool negated;       // the body is
    Span span;
} Quantifier;

const Expr *resolver_error_expr(Resolver *resolver, Span span);
const Expr *resolver_undeclared(Resolver *resolver, const Term *term, Wanted wanted,
                                const Sort *expected);
const Expr *resolve_quantifier(Resolver *resolver, Quantifier quantifier);
const Expr *resolve_braces(Resolver *resolver, const Term *braces);
// Starts on a part that is no monotone function of its atoms. Returns the dependence to restore.
Dependence resolver_enter_nonmonotone(Resolver *resolver, Span span);
const Expr *resolve_stamped(Resolver *resolver, const Term *term, bool as_formula);
// Records the guard that a nested operand needs, and returns the operand.
const Expr *resolver_nest(Resolver *resolver, const Expr *operand);
void resolver_check_sort(Resolver *resolver, const Expr *term, const Sort *sort,
                         const Family *family);

#endif
