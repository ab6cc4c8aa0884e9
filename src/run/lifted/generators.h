// The ways in which a goal can give values to unbound registers, and what each is likely to cost.
#ifndef CPLUSC_RUN_LIFTED_GENERATORS_H
#define CPLUSC_RUN_LIFTED_GENERATORS_H

#include "run/lifted/plan.h"

enum {
    COST_OF_TOUCHED = 0,
    COST_OF_MATCH = 1,
    COST_OF_LOOKUP = 4, // a scan whose key depends on a register
    COST_OF_SCAN = 16,
    COST_OF_GUESS = 1000, // opening a goal in which nothing is seen to bind a register
};

typedef enum {
    GENERATOR_NONE,
    GENERATOR_MATCH,     // `target` against `source`
    GENERATOR_SCAN,      // of the read `source`
    GENERATOR_ENUMERATE, // `target` over `sort`
    GENERATOR_GUESS,     // `target` over `sort`, which cannot be listed
    GENERATOR_OPEN,      // the goal is a disjunction or a quantifier
} GeneratorKind;

typedef struct {
    GeneratorKind kind;
    double cost;
    const Form *goal;
    const Form *source, *target;
    const Sort *sort;
} Generator;

// Whether all its free registers are bound.
bool form_is_ready(const Form *form);
// Adds the unbound free registers, as forms.
void form_add_unbound(const Form *form, GPtrArray *registers);

// The cheapest of one goal in a conjunction.
Generator generator_of(const Form *goal, const Form *const *conjuncts, uint32_t count);

// What a scan, match or enumeration does besides.
typedef struct {
    GPtrArray *bound; // the registers that it binds, and has marked as bound
    bool is_exact;    // its goal needs no test
    bool may_repeat;  // the values of those registers
} Binding;

// A pattern that matches the values of `term`, given that they are of the sort `known`, or NULL.
Pattern pattern_of(Pool *pool, const Form *term, const Sort *known, Binding *binding);
Scan scan_of(Pool *pool, Generator generator, Binding *binding);

#endif
