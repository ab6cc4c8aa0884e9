// Sanity checks. In: a result that passes. Out: warnings that it may pass for a trivial reason,
// such as a system that cannot move. Each check has a small budget of its own, and reports nothing
// if that runs out.
#ifndef CPLUSC_QUERY_SANITY_H
#define CPLUSC_QUERY_SANITY_H

#include "query/linear.h"
#include "query/result.h"
#include "query/temporal.h"

typedef struct {
    Task *task;
    Checker *checker;      // of a branching-time property; else NULL
    LinearChecker *linear; // of an LTL property; else NULL
    Lit invariant;         // the inductive invariant that proved the claim; else NO_LIT
} Proof;

// Adds warnings to a result that holds, or has no solution.
void check_sanity(Proof proof, Result *result);

// Warns of `increments` and `decrements` that a range cuts off on some path from an initial state.
void lint_ranges(Task *task, Result *result);

// Whether the property holds with `claim` in place of its own. False if that is not found out.
typedef bool ClaimTest(const Expr *claim, void *context);

// Adds warnings to the result of a property that holds.
void find_vacuous_parts(Task *task, Result *result, ClaimTest *holds, void *context);

#endif
