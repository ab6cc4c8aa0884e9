// The grounder's tuning constants.
#ifndef CPLUSC_THEORY_GROUND_TUNING_H
#define CPLUSC_THEORY_GROUND_TUNING_H

enum {
    // Join order. The unbound variable with the highest score is bound next. Each bit in the size
    // of its sort takes off one point, which breaks ties in favour of small sorts.
    SCORE_DETERMINED = 1 << 24, // `X=T` leaves it one value
    SCORE_GENERATED = 1 << 16,  // `c=X` leaves it the values that `c` can have
    SCORE_COMPLETES = 48,       // for each conjunct that can be tested once it is bound
    SCORE_OCCURS = 32,          // for each conjunct that it occurs in

    // A comparison of a constant with at most so many values is one gate, which is smaller than a
    // chain.
    MOST_VALUES_UNCHAINED = 3,
    // The constants of a family are compared in pairs only if it has so many values for each.
    VALUES_PER_COMPARED_CONSTANT = 8,

    // Bounds on memory. A full table is emptied, which only loses sharing.
    MOST_MEMOISED = 1 << 20,
    MOST_BINDING_GROUPS = 1 << 14,
    // Early projection is not tried on more terms than this, as few bindings would agree on all.
    MOST_PROJECTION_KEYS = 8,

    // Constant propagation is optional, so a long recursive definition is not followed to its end.
    MOST_PROPAGATION_ROUNDS = 64,

    // Probing a constraint is quadratic in its size, so large ones are left to the engines.
    MOST_PROBED_NODES = 1024,
    MOST_PROBING_VISITS = 20000000,

    // Units of work for the SAT solver to show that an arithmetic error, or a head outside its
    // sort, cannot occur. If they run out, the error or the warning is reported.
    FAULT_WORK = 20000000,
    OUTSIDE_SORT_WORK = 5000000,

    // The `instances` limit also bounds the subexpressions visited, since one instance can be of
    // any size. An ordinary instance visits fewer than this.
    EFFORT_PER_INSTANCE = 8,
    EFFORT_PER_MEMO_LOOKUP = 8,
};

#endif
