// The tuning constants of the SAT layer.
#ifndef CPLUSC_THEORY_SOLVER_TUNING_H
#define CPLUSC_THEORY_SOLVER_TUNING_H

enum {
    // At-most-one is encoded pairwise up to this size, where that needs fewer clauses than a grid.
    MOST_PAIRWISE = 6,
    // Distributing a clause over a conjunction copies its other literals, so there must be few.
    LONGEST_SHARED_PREFIX = 4,
    DEEPEST_DISTRIBUTION = 24, // bounds the recursion
    // Looking for literals that others make needless is quadratic.
    MOST_SHORTENED = 8,
    // Longer clauses are split, as PicoSAT takes quadratic time on them.
    LONGEST_CLAUSE = 64,

    // The price of solving, in units of work. A literal added and a propagation cost one each.
    PER_CALL = 20,
    VISITS_PER_UNIT = 8, // PicoSAT: clauses visited, which count if they exceed the propagations
    // CaDiCaL reports only its polls and its conflicts. Both take longer in a larger problem.
    PER_POLL = 300,
    VARIABLES_IN_POLL = 200000, // covered by PER_POLL
    VARIABLES_PER_POLL_UNIT = 256,
    VARIABLES_PER_CONFLICT_UNIT = 32,

    // PicoSAT is interrupted after at least this many propagations, so that work can be charged.
    PROPAGATIONS_PER_SLICE = 100000,
    // CaDiCaL takes over after this many propagations in one call. The threshold grows with the
    // variables, since a wide problem needs many propagations even if it is easy.
    HARD_PER_VARIABLE = 100,
    LEAST_HARD = 3000000,
    MOST_HARD = 30000000,
};

#endif
