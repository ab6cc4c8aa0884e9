// In: a description and a question. Out: the objects that they treat alike, so that any permutation
// of them maps paths to paths and keeps the truth of the question's formulas. They are the
// scalarsets of Ip and Dill ("Better verification through symmetry", 1996), but inferred.
#ifndef CPLUSC_QUERY_SYMMETRY_H
#define CPLUSC_QUERY_SYMMETRY_H

#include "theory/system.h"

typedef struct Symmetry Symmetry;

// `question` may be NULL.
Symmetry *symmetry_find(Pool *pool, const Description *description, const Question *question);

// The property with narrower sorts and more premises, so that its variables have just one binding
// in each orbit. Those of `by` keep their sorts, and must be given a binding by
// symmetry_representative.
const Question *symmetry_reduce(Pool *pool, const Symmetry *symmetry, const Question *question);

// Changes the values of the `by` variables to the first in their orbit.
void symmetry_representative(const Symmetry *symmetry, const Question *question,
                             Bindings *bindings);

// The objects that are interchangeable with `value`, as the argument at `place` of a constant, or
// if that is its arity as its value. NULL if there are no others.
const Sort *symmetry_orbit(const Symmetry *symmetry, const Family *family, uint32_t place,
                           Value value);

// By constant: whether it has an argument that is not among the first `kept` of its interchangeable
// objects. NULL if there are no more than `least` of any.
const bool *symmetry_spare_constants(Pool *pool, const Symmetry *symmetry, uint32_t kept,
                                     uint32_t least);

// Breaks the symmetry of one set of interchangeable objects. A permutation of them maps any state
// to one in which they are sorted by the values of a fluent.
typedef struct {
    Lit is_sorted;         // about step 0; true if there is no such set
    GPtrArray *generators; // of Fold: rewriters whose compositions give all those permutations
} StateOrder;

// Each permutation maps the update of a variable to one that is equivalent to that of its image.
StateOrder *state_order_new(Pool *pool, const System *system);

#endif
