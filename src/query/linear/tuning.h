// The tuning constants of LTL. Budgets are in units of work.
#ifndef CPLUSC_QUERY_LINEAR_TUNING_H
#define CPLUSC_QUERY_LINEAR_TUNING_H

enum {
    // What one node of a ground formula is charged against the `instances` limit.
    INSTANCES_PER_NODE = 40,

    // The work that bounded search does before the other engines start.
    HEAD_START = 20000,
    WORK_PER_GATE = 3, // of unrolling, or of rewriting the transition
    // How far bounded search goes before each call of IC3.
    PROBE_LENGTH = 8,
    PROBE_WORK = 3000000,
    // BDDs try an abstraction first, if it leaves out more than this share of the state bits.
    LEAST_INVISIBLE_PERCENT = 25,

    // For finding all the dead ends in advance. Running out leaves the rest to be found on demand,
    // and makes proofs harder.
    DEAD_END_WORK = 3000000,
    DEAD_END_WORK_PER_ATOM = 2000,
    // The search for a reachable dead end gets this much, besides a fraction of the verdict's work.
    DEAD_END_WARNING_WORK = 10000000,
    VERDICT_WORK_DIVISOR = 6,
};

#endif
