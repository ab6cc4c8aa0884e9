// The completion of one constant. With S(v) the bodies of the strict rules for value v, and D(v)
// those of the defeasible ones, c=v holds exactly when S(v), or D(v) and c=v, does.
#ifndef CPLUSC_THEORY_SYSTEM_CHOICE_H
#define CPLUSC_THEORY_SYSTEM_CHOICE_H

#include "base/components.h"
#include "theory/circuit.h"

typedef struct {
    uint32_t size;
    const Lit *strict, *weak;
} Choice;

// That `values` are what the rules explain.
Lit choice_completion(Circuit *circuit, Choice choice, const Lit *values);

// The choice that settles an input, or NO_INDEX.
typedef uint32_t InputOwner(const void *context, Node input);

// Puts `count` choices in an order in which each follows those that its rules read.
Components choices_order(Pool *pool, Circuit *circuit, const Choice *choices, uint32_t count,
                         InputOwner *owner, const void *context);

// Whether no two defaults can apply at once, as each implies its own one of the exclusive `guards`
// (which may be NULL). The rules then leave no choice.
bool choice_is_determined(const Circuit *circuit, Choice choice, const Lit *guards);

// Gives the condition under which each value is explained; a determined choice has at most one
// such value. Returns the condition that the rules neither clash nor leave the constant without
// one.
Lit choice_options(Circuit *circuit, Choice choice, Lit *options);

#endif
