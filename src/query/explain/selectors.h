// A causal theory as clauses, with a selector literal on each rule and on each atom's need for a
// cause. These are the two halves of literal completion (McCain and Turner, "Causal theories of
// action and change", 1997): a body implies its head, and an atom implies one of its bodies.
// Explanations and lint switch parts off to see what follows.
#ifndef CPLUSC_QUERY_EXPLAIN_SELECTORS_H
#define CPLUSC_QUERY_EXPLAIN_SELECTORS_H

#include "theory/ground.h"
#include "theory/solver.h"

typedef struct {
    // Each returns a literal of the solver. A rule at `step` has its head there.
    Lit (*for_rule)(void *context, const Rule *rule, uint32_t step);
    Lit (*for_cause)(void *context, uint32_t atom); // NULL: every atom needs a cause
    void *context;
    const bool *named; // for a narrative's event, by atom; else NULL
} Selectors;

typedef struct {
    const Theory *theory;
    Encoder *encoder;
    Fold *shifter;
    uint32_t offset;
} RuleEncoding;

// Starts with only the clauses that give each constant one value at each step of a path.
RuleEncoding *rule_encoding_new(Pool *pool, const Theory *theory, Solver solver, uint32_t length);
void rule_encoding_add_rules(RuleEncoding *encoding, uint32_t length, const Selectors *selectors);

// The body of a rule whose head stands at `step`.
Lit rule_encoding_body(RuleEncoding *encoding, const Rule *rule, uint32_t step);

#endif
