// The causal theory of one transition: ground rules whose bodies are circuits over atoms.
#ifndef CPLUSC_THEORY_GROUND_THEORY_H
#define CPLUSC_THEORY_GROUND_THEORY_H

#include "front/description.h"
#include "theory/solver.h"

// The head of a constraint.
#define ATOM_FALSE NO_INDEX

// The steps of the inputs that only a reduct has. All are about the step of the rule's head.
enum {
    STEP_DERIVED = 2, // the atom is derived
    STEP_VALUED,      // some value is derived for the constant whose first atom this is
    STEP_NONMONOTONE, // true; it marks that such a constant is read in an antecedent or the like
};

static inline bool is_derivation_step(uint32_t step) {
    return step >= STEP_DERIVED && step <= STEP_NONMONOTONE;
}

// All the instances of a law that have one head.
typedef struct {
    const Law *law;
    uint32_t atom;
    Lit body;
    bool defeasible; // it applies only if its head holds
    // Of a recursive law of BC or BC+: the body, with those inputs for what must be derived. False
    // if `body` says it all.
    Lit reduct;
} Rule;

// What one action adds to an additive fluent that can only grow.
typedef struct {
    uint32_t fluent;
    Lit when;      // it adds something
    int64_t least; // and then at least this
} Increment;

typedef struct {
    const Description *description;
    Signature *signature;
    Diagnostics *diagnostics;
    const Limits *limits;
    Circuit *circuit;
    GArray *rules;
    GPtrArray *loops; // of Loop

    // Whether constant folding is on: an atom with the same truth in every state is replaced by
    // true or false in the bodies.
    bool folds;
    uint32_t *fixed; // by constant: the position of its only possible value, or NO_INDEX
    bool *ruled_out; // by atom: it never holds

    uint64_t *instances; // by law
    Lit *contributes;    // by law: when an `increments` or `decrements` law applies
    Lit *overflows; // by law: when it applies, and the sum leaves its range in the law's direction
    GArray *increments; // of Increment, by ascending fluent
    GArray *clamps;     // of Rule: the rules that would saturate such a sum at the end of its range
} Theory;

// The circuit input for an atom at a step. The two atoms of a two-valued constant are one input and
// its negation. A rigid constant has the same inputs at every step.
Lit theory_input(const Theory *theory, uint32_t atom, uint32_t step);

// The same, but true or false where folding decides it.
Lit theory_atom(const Theory *theory, uint32_t atom, uint32_t step);

// The condition that an action has a value other than its null value, at step 0.
Lit theory_occurs(const Theory *theory, uint32_t action);

// Tells the solver that a constant has exactly one value at `step`.
void theory_encode_domain(const Theory *theory, Encoder *encoder, uint32_t constant, uint32_t step);

// Tells the solver that each constant with an input among `nodes` has exactly one value at that
// step, and not one that folding has ruled out. May add inputs to the circuit.
void theory_encode_domains(const Theory *theory, Encoder *encoder, const GArray *nodes);

// Drops a rule whose body is false.
void theory_add_rule(Theory *theory, const Law *law, uint32_t atom, Lit body, bool defeasible);

bool theory_has_reducts(const Theory *theory);

// Whether the rule is one that `exogenous` gives an action, which a narrative overrides.
bool rule_is_exogeneity(const Theory *theory, const Rule *rule);

// The step at which a rule's head stands.
static inline uint32_t rule_head_step(const Rule *rule) {
    return rule->law->timing == TIMING_DYNAMIC;
}

#endif
