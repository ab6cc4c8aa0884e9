// The causal theory of one transition: ground rules whose bodies are circuits over atoms.
#ifndef CPLUSC_THEORY_GROUND_THEORY_H
#define CPLUSC_THEORY_GROUND_THEORY_H

#include "front/description.h"
#include "theory/circuit.h"

// The head of a constraint.
#define ATOM_FALSE NO_INDEX

// All the instances of a law that have one head.
typedef struct {
    const Law *law;
    uint32_t atom;
    Lit body;
    bool defeasible; // it applies only if its head holds
} Rule;

typedef struct {
    Pool *pool;
    const Description *description;
    Signature *signature;
    Diagnostics *diagnostics;
    const Limits *limits;
    Circuit *circuit;
    GArray *rules;

    // What holds in every state was put into the bodies as true or false.
    bool folds;
    uint32_t *fixed; // by constant: the position of its value, or NO_INDEX
    bool *ruled_out; // by atom

    uint64_t *instances; // by law
    Lit *contributes;    // by law: when an `increments` or `decrements` law applies
    Lit *overflows; // by law: when it applies, and the sum leaves its range in the law's direction
    GArray *clamps; // of Rule: those that would hold such a sum at the end of its range
} Theory;

// Without `folds`, each law keeps all its conditions, as an explanation needs. NULL after an error.
Theory *theory_ground(Pool *pool, const Description *description, Diagnostics *diagnostics,
                      const Limits *limits, bool folds);

// The atom at a step, as an input. A constant with two values has one input, and a rigid one no
// step.
Lit theory_input(const Theory *theory, uint32_t atom, uint32_t step);

// The same, but true or false where folding decides it.
Lit theory_atom(const Theory *theory, uint32_t atom, uint32_t step);

void theory_add_rule(Theory *theory, const Law *law, uint32_t atom, Lit body, bool defeasible);

// Whether the rule is one that `exogenous` gives an action, which a narrative overrides.
bool rule_is_exogeneity(const Theory *theory, const Rule *rule);

// The step at which a rule's head stands.
static inline uint32_t rule_head_step(const Rule *rule) {
    return rule->law->timing == TIMING_DYNAMIC;
}

#endif
