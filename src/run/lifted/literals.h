// Splits a law, or an `initially` condition, into laws whose heads are single literals.
#ifndef CPLUSC_RUN_LIFTED_LITERALS_H
#define CPLUSC_RUN_LIFTED_LITERALS_H

#include "front/description.h"

// `constant=value if body`, for all values of `variables`.
typedef struct {
    const Law *law; // NULL if it comes from `initially`
    Span span;
    const Expr *constant; // NULL: the head is `false`
    const Expr *value;    // of a contribution: its amount
    const Expr *body;
    const GPtrArray *variables;
    bool is_negation; // it was written `-c`, which is true of a constant outside its sorts
    bool is_unfolding;
} LiteralLaw;

// Returns false if the head is no conjunction of literals.
bool literals_of_law(Pool *pool, const Signature *signature, const Law *law, GPtrArray *literals);
// Takes those parts that give a simple fluent its value outright, and passes over the rest.
void literals_of_condition(Pool *pool, const Signature *signature, const Condition *condition,
                           GPtrArray *literals);

// VALUE_UNDEFINED unless the head has one value, whatever the variables are.
static inline Value literal_value(const LiteralLaw *literal) {
    return literal->value->kind == EXPR_VALUE ? literal->value->value : VALUE_UNDEFINED;
}
// The same for a list of them, all of which must agree.
Value literals_value(const GPtrArray *literals);

bool literal_has_instances(const LiteralLaw *literal);
// Whether the head stands for every constant of its family.
bool literal_has_all_constants(const LiteralLaw *literal);
// Whether it does so without any condition.
bool literal_covers(const LiteralLaw *literal);
// The variables whose values follow from those of `known`, by equations in the body.
Slots literal_determined(const LiteralLaw *literal, Slots known);
// Whether it gives each constant at most one value in a state.
bool literal_is_functional(const LiteralLaw *literal);

#endif
