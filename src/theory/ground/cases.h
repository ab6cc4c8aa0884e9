// A ground term that reads constants has no single value. It is represented by a list of cases,
// each a value and the condition under which the term has it. With `c` in 0..1, the term `c+1` is
// [1 when c=0, 2 when c=1].
#ifndef CPLUSC_THEORY_GROUND_CASES_H
#define CPLUSC_THEORY_GROUND_CASES_H

#include "front/syntax.h"
#include "theory/circuit.h"

typedef struct {
    Value value;
    Lit when;
    Lit at_least; // the order encoding: "this value or a greater one"; NO_LIT if not built
} Case;

// A list of cases. All lists are slices of one stack, to avoid an allocation for each term.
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

// Is asked before each step of a sum, with the pairs of cases that it adds. After false the sum
// means nothing.
typedef struct {
    bool (*allows)(void *context, uint64_t pairs);
    void *context;
} SumBudget;

// The sum of sorted integer lists that each have exactly one true case, by a totalizer (Bailleux
// and Boufkhad, "Efficient CNF encoding of Boolean cardinality constraints", 2003). The lists are
// the topmost ones, and the sum replaces them. Sums of `cap` or more become `cap`, which needs
// lists without negative values. `budget` is NULL if the work was charged in advance.
Cases cases_sum(Circuit *circuit, GArray *stack, const GArray *addends, int64_t cap,
                const SumBudget *budget);

#endif
