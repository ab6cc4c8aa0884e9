// The sizes past which work is refused. `--limit NAME=N` changes each.
#ifndef CPLUSC_BASE_LIMITS_H
#define CPLUSC_BASE_LIMITS_H

#include "base/pool.h"

// Every limit: its constant, less LIMIT_, and the fields of its LimitInfo. The ceiling on nodes is
// BuDDy's: its cache keys hold 24 bits of a cube's node index, so more would make cubes collide.
#define EACH_LIMIT(X)                                                                              \
    X(FILE, "file", "bytes in a file or narrative line", 16 << 20, 1 << 30, false)                 \
    X(NESTING, "nesting", "levels of nesting", 1000, 4000, true)                                   \
    X(MACRO, "macro", "terms made by macros", 2000000, 1000000000, true)                           \
    X(INTEGER, "integer", "as the size of an integer", INT64_C(1) << 53, INT64_C(1) << 61, true)   \
    X(SORT, "sort", "members of a sort", 1000000, 1000000000, false)                               \
    X(ATOMS, "atoms", "ground atoms", 2000000, 1000000000, false)                                  \
    X(INSTANCES, "instances", "ground instances", 30000000, INT64_MAX, false)                      \
    X(GATES, "gates", "gates", 8000000, 500000000, false)                                          \
    X(LENGTH, "length", "steps in a path", 10000, 100000, false)                                   \
    X(SOLUTIONS, "solutions", "solutions to print", 1000000, 1000000000, false)                    \
    X(NODES, "nodes", "BDD nodes", 16000000, 1 << 24, false)                                       \
    X(FORWARD, "forward", "units of work on the reachable states", 2000000, INT64_C(1) << 50,      \
      false)                                                                                       \
    X(ROUNDS, "rounds", "rounds of one fixpoint", 200000, INT64_C(1) << 50, false)                 \
    X(WORK, "work", "units of work", 2000000000, INT64_C(1) << 50, false)                          \
    X(STATES, "states", "possible states", 100000, 1000000000, false)                              \
    X(GRAPH, "graph", "nodes in a graph", 500, 100000000, false)                                   \
    X(REPAIRS, "repairs", "repairs in a chain", 100, 1000000000, false)

// The standard limit on work for a query, of which a run may have many. It is about a minute.
enum { STANDARD_QUERY_WORK = 300000000 };

#define LIMIT_CONSTANT(constant, ...) LIMIT_##constant,
typedef enum { EACH_LIMIT(LIMIT_CONSTANT) LIMIT_COUNT } Limit;

typedef struct {
    const char *name;
    const char *unit;
    int64_t standard;
    int64_t ceiling;
    bool means_bad_input; // exceeding it suggests a mistake rather than a large problem
} LimitInfo;

typedef struct {
    int64_t of[LIMIT_COUNT];
} Limits;

const LimitInfo *limit_info(Limit limit);
Limits limits_standard(void);

// The clause that ends every refusal: the limit, and the flag that raises it; or that the call was
// cancelled. The caller frees it.
char *limit_advice(const Limits *limits, Limit limit);

#endif
