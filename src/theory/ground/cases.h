// A ground term that reads constants is a list of cases: each value that it can have, and when.
#ifndef CPLUSC_THEORY_GROUND_CASES_H
#define CPLUSC_THEORY_GROUND_CASES_H

#include "front/syntax.h"
#include "theory/circuit.h"

typedef struct {
    Value value;
    Lit when;
    Lit at_least; // "this value or a later one", if known; else NO_LIT
} Case;

// A stretch of the stack on which all case lists lie.
typedef struct {
    uint32_t first, count;
} Cases;

static inline Case case_at(const GArray *stack, Cases cases, uint32_t position) {
    return AT(stack, Case, cases.first + position);
}

static inline void cases_push(GArray *stack, Value value, Lit when) {
    Case added = {value, when, NO_LIT};
    if (when != LIT_FALSE)
        g_array_append_val(stack, added);
}

static inline Cases cases_from(const GArray *stack, uint32_t first) {
    return (Cases){first, stack->len - first};
}

// Moves the topmost list down to `first`, dropping what lay between.
Cases cases_lower(GArray *stack, Cases cases, uint32_t first);

// Sorts the topmost list by value and joins the cases of equal values.
Cases cases_merge(Circuit *circuit, const Values *values, GArray *stack, Cases cases);

// Fills in `at_least` of a sorted list.
void cases_order(Circuit *circuit, GArray *stack, Cases cases);

// The sum of sorted integer lists that each have exactly one true case, by a totalizer. The lists
// are the topmost ones, and the sum replaces them. Sums from `cap` up become `cap`.
Cases cases_sum(Circuit *circuit, GArray *stack, const GArray *addends, int64_t cap);

#endif
