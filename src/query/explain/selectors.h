// A theory as clauses, with a switch on each rule and on each demand for a cause. Explanations and
// lint turn parts of a description off to see what follows.
#ifndef CPLUSC_QUERY_EXPLAIN_SELECTORS_H
#define CPLUSC_QUERY_EXPLAIN_SELECTORS_H

#include "theory/ground.h"
#include "theory/solver.h"

typedef struct {
    // Each returns a literal of the solver. A rule at `step` has its head there.
    Lit (*for_rule)(void *context, const Rule *rule, uint32_t step);
    Lit (*for_cause)(void *context, uint32_t atom, uint32_t step);
    void *context;
    const bool *named; // for a narrative's event, by atom; else NULL
} Selectors;

typedef struct {
    const Theory *theory;
    Encoder *encoder;
    Fold *shifter;
    uint32_t offset;
} RuleEncoding;

// Only that each constant has one value, at each step of a path of `length`.
RuleEncoding *rule_encoding_new(Pool *pool, const Theory *theory, Solver solver, uint32_t length);
void rule_encoding_add_rules(RuleEncoding *laid, uint32_t length, const Selectors *selectors);

// The body of a rule whose head stands at `step`.
Lit rule_encoding_body(RuleEncoding *laid, const Rule *rule, uint32_t step);

#endif
