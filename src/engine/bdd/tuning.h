// The tuning constants of the BDD engine. Sizes are in BDD nodes, and budgets in units of work.
#ifndef CPLUSC_ENGINE_BDD_TUNING_H
#define CPLUSC_ENGINE_BDD_TUNING_H

enum {
    // BuDDy's store starts small, as most problems are, and grows if a collection frees too little.
    FIRST_NODES = 1 << 13,
    LEAST_FREE_PERCENT = 50,
    LARGEST_INCREASE = 1 << 23,
    NODES_PER_CACHE_ENTRY = 4,

    // The price of BDD operations. A new node costs more as the store outgrows the CPU's caches.
    WORK_PER_OPERATION = 1,
    LEAST_WORK_PER_NODE = 2,
    MOST_WORK_PER_NODE = 8,
    NODES_PER_PRICE_RISE = 1 << 17,
    STEPS_PER_UNIT = 4,       // a step is one look-up of a node, new or not
    STEPS_PER_POLL = 1 << 20, // how often a long operation checks its allowance

    // For the SAT calls that look for mutually exclusive actions, and for the state constraints
    // that transitions preserve. Running out loses an optimisation and nothing else.
    EXCLUSION_WORK = 2000000,
    PRESERVATION_WORK = 10000000,

    // For the SAT calls that look for redundant constraints on states.
    REDUNDANCY_WORK = 500000,

    // Clustering the variables takes cubic time. With more, they stay in the order of declaration.
    MOST_CLUSTERED = 800,
    // A smaller sort, such as the Booleans, is not taken for a population of objects.
    FEWEST_OWNERS = 4,
    // Wide numbers have their bits interleaved. That can cost a factor of two for
    // each of them, so there must be few, and a relation between them must otherwise be wide.
    WIDE_RELATION = 4000,
    MOST_INTERLEAVED = 8,

    // The BDDs of more conjuncts are not kept for another use, as a larger store is slower.
    MOST_KEPT_CONJUNCTS = 4000,

    // Parts of a relation are joined up to this size. Fewer parts mean fewer operations in an
    // image, and larger ones take longer to build.
    LARGEST_CLUSTER = 4000,
    // Transition groups below this size are in tier 0. Each later tier is for four times the size.
    SMALLEST_TIER = 512,

    // A smaller set is not worth approximating or weakening.
    SMALL_SET = 512,
    // A low `forward` limit lowers that threshold too, so that small tests reach the approximation.
    FORWARD_WORK_PER_SMALL_NODE = 4000,
    // How many families an under-approximation tries to abstract, and how many times the threshold
    // its set may grow to before it is abandoned.
    MOST_APPROXIMATIONS = 3,
    APPROXIMATION_GROWTH = 32,

    // Transitions are counted for each state first if the set of states has more nodes than the
    // `forward` limit divided by this.
    FORWARD_WORK_PER_COUNTED_NODE = 64,
};

#endif
