#include "base/limits.h"

#include <inttypes.h>

static const LimitInfo table[LIMIT_COUNT] = {
    [LIMIT_FILE] = {"file", "bytes in a file or narrative line", 16 << 20, 1 << 30, false},
    [LIMIT_NESTING] = {"nesting", "levels of nesting", 1000, 4000, true},
    [LIMIT_MACRO] = {"macro", "terms made by macros", 2000000, 1000000000, true},
    [LIMIT_INTEGER] = {"integer", "as the size of an integer", INT64_C(1) << 53, INT64_C(1) << 61,
                       true},
    [LIMIT_SORT] = {"sort", "members of a sort", 1000000, 1000000000, false},
    [LIMIT_ATOMS] = {"atoms", "ground atoms", 2000000, 1000000000, false},
    [LIMIT_INSTANCES] = {"instances", "ground instances", 30000000, INT64_MAX, false},
    [LIMIT_GATES] = {"gates", "gates", 8000000, 500000000, false},
    [LIMIT_LENGTH] = {"length", "steps in a path", 10000, 100000, false},
    [LIMIT_SOLUTIONS] = {"solutions", "solutions to print", 1000000, 1000000000, false},
    // BuDDy's cache keys hold 24 bits of a cube's node index, so more nodes would make cubes
    // collide.
    [LIMIT_NODES] = {"nodes", "BDD nodes", 16000000, 1 << 24, false},
    [LIMIT_FORWARD] = {"forward", "units of work on the reachable states", 2000000,
                       INT64_C(1) << 50, false},
    [LIMIT_ROUNDS] = {"rounds", "rounds of one fixpoint", 200000, INT64_C(1) << 50, false},
    [LIMIT_WORK] = {"work", "units of work", 2000000000, INT64_C(1) << 50, false},
    [LIMIT_STATES] = {"states", "possible states", 100000, 1000000000, false},
    [LIMIT_GRAPH] = {"graph", "nodes in a graph", 500, 100000000, false},
    [LIMIT_REPAIRS] = {"repairs", "repairs in a chain", 100, 1000000000, false},
};

const LimitInfo *limit_info(Limit limit) {
    g_assert(limit < LIMIT_COUNT);
    return &table[limit];
}

Limits limits_standard(void) {
    Limits limits;
    FOR_INDEX (limit, LIMIT_COUNT)
        limits.of[limit] = table[limit].standard;
    return limits;
}

char *limit_advice(const Limits *limits, Limit limit) {
    return g_strdup_printf("the limit is %" PRId64 " %s; --limit %s=N raises it", limits->of[limit],
                           table[limit].unit, table[limit].name);
}
