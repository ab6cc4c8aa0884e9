// A wrapper for BuDDy, which no other module calls. BuDDy has one global store, so there is one
// Diagrams at a time. Each starts with a new store, because the size of the store decides the price
// of work and when the nodes run out.
//
// References are counted by scopes: a result is held until dd_leave is called with a scope that was
// taken before it. Once the nodes or the work run out, `stopped` is set and every result is
// BDD_EMPTY. Check it before trusting a result.
#ifndef CPLUSC_ENGINE_BDD_DIAGRAMS_H
#define CPLUSC_ENGINE_BDD_DIAGRAMS_H

#include "base/diagnostics.h"
#include "base/work.h"

#include <gmp.h>

typedef int Bdd;
enum { BDD_EMPTY = 0, BDD_FULL = 1 };

// BuDDy recurses once for each variable, on a stack of ordinary size.
enum { MOST_BDD_VARIABLES = 20000 };

typedef struct Renaming Renaming;

typedef struct {
    Work *work;
    bool stopped;
    bool has_store; // false if the call was cancelled while it waited
    GArray *held;
    uint32_t variable_count;
    int64_t most_nodes;
    long produced;
    uint32_t unpaid_steps;
    Output *output;
} Diagrams;

// Waits for the store, and owns it until `pool` is freed. Until then messages to `output` are
// deferred, as their writer may itself need the store. If the call is cancelled while it waits,
// the result is `stopped`, and has only the two constant diagrams.
Diagrams *diagrams_new(Pool *pool, Work *work, uint32_t variable_count, const Limits *limits,
                       Output *output);

// From now on `work` is charged, and `output` deferred, which may be NULL.
void diagrams_hand_over(Diagrams *diagrams, Work *work, Output *output);

static inline uint32_t dd_scope(const Diagrams *diagrams) {
    return diagrams->held->len;
}

// Releases every result made since `scope`, except the `count` diagrams at `kept`.
void dd_leave(Diagrams *diagrams, uint32_t scope, const Bdd *kept, uint32_t count);

static inline Bdd dd_keep(Diagrams *diagrams, uint32_t scope, Bdd kept) {
    dd_leave(diagrams, scope, &kept, 1);
    return kept;
}

// Holds a diagram for as long as `diagrams` lives.
Bdd dd_pin(Diagrams *diagrams, Bdd bdd);

Bdd dd_literal(const Diagrams *diagrams, uint32_t variable, bool positive);
Bdd dd_and(Diagrams *diagrams, Bdd left, Bdd right);
Bdd dd_or(Diagrams *diagrams, Bdd left, Bdd right);
Bdd dd_xor(Diagrams *diagrams, Bdd left, Bdd right);
Bdd dd_minus(Diagrams *diagrams, Bdd left, Bdd right);

static inline Bdd dd_not(Diagrams *diagrams, Bdd bdd) {
    return dd_xor(diagrams, bdd, BDD_FULL);
}

// The relational product. `cube` is a conjunction of the variables to quantify.
Bdd dd_and_exists(Diagrams *diagrams, Bdd left, Bdd right, Bdd cube);
Bdd dd_for_all(Diagrams *diagrams, Bdd bdd, Bdd cube);
Bdd dd_restrict(Diagrams *diagrams, Bdd bdd, Bdd literals);

// Minimisation by don't-cares: a diagram, usually smaller, that agrees with `bdd` within `care`.
Bdd dd_simplify(Diagrams *diagrams, Bdd bdd, Bdd care);

Renaming *dd_renaming(Diagrams *diagrams, const GArray *from, const GArray *to);
Bdd dd_rename(Diagrams *diagrams, Bdd bdd, Renaming *renaming);

static inline bool dd_meets(Diagrams *diagrams, Bdd left, Bdd right) {
    return dd_and(diagrams, left, right) != BDD_EMPTY;
}

static inline bool dd_includes(Diagrams *diagrams, Bdd whole, Bdd part) {
    return dd_and(diagrams, whole, part) == part;
}

uint32_t dd_size(Diagrams *diagrams, Bdd bdd);

// By variable, how many nodes of `bdd` test it. The caller frees the counts.
uint32_t *dd_profile(const Diagrams *diagrams, Bdd bdd);

// Sets `used[variable]` for each variable that `bdd` depends on.
void dd_mark_support(Diagrams *diagrams, Bdd bdd, bool *used);

typedef struct {
    uint32_t variable;
    Bdd low, high;
} BddNode;

// The top of a diagram that is neither empty nor full.
BddNode dd_node(Bdd bdd);
// Sets `values` to the least assignment that satisfies a non-empty diagram.
void dd_least(const Diagrams *diagrams, Bdd bdd, bool *values);

// The number of satisfying assignments over `counted` variables, which must include the support.
void dd_count(Bdd bdd, uint32_t counted, mpz_t count);

#endif
