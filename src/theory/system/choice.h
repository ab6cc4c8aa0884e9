// The completion of one constant c. Let S(v) be the disjunction of the bodies of the strict rules
// for value v, and D(v) that of the defeasible ones. The completion is: c=v if and only if S(v) or
// (D(v) and c=v).
#ifndef CPLUSC_THEORY_SYSTEM_CHOICE_H
#define CPLUSC_THEORY_SYSTEM_CHOICE_H

#include "base/components.h"
#include "theory/circuit.h"

typedef struct {
    uint32_t size;
    const Lit *strict, *weak; // by value: S(v) and D(v)
} Choice;

// The completion formula, where values[v] is the literal for c=v.
Lit choice_completion(Circuit *circuit, Choice choice, const Lit *values);

// The index of the choice that defines an input, or NO_INDEX.
typedef uint32_t InputOwner(const void *context, Node input);

// Sorts `count` choices topologically, each after those that its rules read.
Components choices_order(Pool *pool, Circuit *circuit, const Choice *choices, uint32_t count,
                         InputOwner *owner, const void *context);

// Whether it is evident that no two defeasible rules for different values apply at once, so that
// the constant is a function of the bodies. One way is that each D(v) has guards[v] as a conjunct,
// where the guards exclude each other. `guards` may be NULL.
bool choice_is_determined(const Circuit *circuit, Choice choice, const Lit *guards);

// Sets options[v] to the condition under which c=v satisfies the completion. For a determined
// choice at most one option holds. Returns the condition that some value does.
Lit choice_options(Circuit *circuit, Choice choice, Lit *options);

#endif
