// The tuning constants of the portfolio. They decide which engine answers first.
#ifndef CPLUSC_QUERY_SEARCH_TUNING_H
#define CPLUSC_QUERY_SEARCH_TUNING_H

enum {
    // The work that bounded search does before the other engines start. It usually decides a short
    // path at once, so that start is longer, and grows with the size of the system.
    HEAD_START = 20000,
    SHORT_PATH = 2,
    SHORT_PATH_HEAD_START = 400000,
    HEAD_START_PER_ATOM = 40,

    // On an invariant, IC3 starts first, by so much for each unit of system_size. With many
    // interchangeable objects, a search among a few of them
    // starts late, as its path may not be a shortest one.
    IC3_HEAD_START = 30,
    FEW_OBJECTS_HANDICAP = 2000000,

    // For each unit of system_size: what it costs to encode a state, one that is mostly known, and
    // a transition, and to
    // prepare the system for BDDs.
    PRICE_OF_STATE = 3,
    PRICE_OF_KNOWN_STATE = 1,
    PRICE_OF_TRANSITION = 4,
    PRICE_OF_SPACE = 8,

    // A system that suits BDDs is converted quickly. Past the grace, each unit of work on the
    // conversion counts this many units more, so the BDD engine gets fewer turns.
    BUILDING_GRACE = 120000,
    BUILDING_SURCHARGE = 15,
    // On a plan, it gets so many more shares if the conversion was within the grace.
    SMALL_RELATION_BONUS = 5,

    // If a state and an event each have so few bits, BDDs start first and get more shares. Each
    // share has the head start.
    FEW_BITS = 20,
    FEW_BITS_BONUS = 63,
    FEW_BITS_HEAD_START = 1600,
    FEW_BITS_START_PER_UNIT = 3, // of system_size
    // With up to so many in a state, they only start first, and only on a plan.
    MODEST_STATE_BITS = 32,
    MODEST_BITS_HEAD_START = 50000,

    // Implied sums are added to a call that takes more than this work, or this part of the limit.
    // They count each action up to so many times, and add up so many pairs of values at most.
    EASY_CALL = 20000,
    EASY_CALL_DIVISOR = 10000,
    COUNTED_OCCURRENCES = 3,
    MOST_IMPLIED_PAIRS = 50000,
    CORE_WORK = 1000000, // for each call that bounds how often actions occur

    WORK_PER_GATE = 3, // of unrolling

    // With more lengths left than this, an over-approximation of all of them is tried first.
    LONG_RANGE = 64,
    // Each search leaves variables in the solver, which slow the later ones. After this many
    // searches the solver is replaced.
    MOST_USES = 2000,
};

#endif
