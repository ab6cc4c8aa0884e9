// Sort inference (Claessen and Sorensson, "New techniques that improve MACE-style finite model
// finding", 2003). Two places have one type if a value can pass from one to the other, so that they
// must be permuted together. The same integer may thus be an agent in one type and a number in
// another.
#ifndef CPLUSC_QUERY_SYMMETRY_TYPES_H
#define CPLUSC_QUERY_SYMMETRY_TYPES_H

#include "front/description.h"

typedef struct Type Type;
struct Type {
    Type *parent;       // in the union-find structure; NULL for a root, which has the rest
    bool is_fixed;      // something tells its values apart: order, arithmetic, or a compound name
    GPtrArray *sorts;   // of its places
    GPtrArray *named;   // the values that something mentions in one of them
    GHashTable *orbits; // from a value to its orbit, a Sort, or NULL; NULL until it is needed
};

typedef struct {
    Pool *pool;
    const Signature *signature;
    Type ***of_family;         // of each argument, and then of the value
    Type *of_slot[SLOT_COUNT]; // in the statement last gone through, which is the question's claim

} Types;

Types *types_infer(Pool *pool, const Description *description, const Question *question);

Type *type_root(Type *type);

#endif
