// The sizes past which work is refused. `--limit NAME=N` changes each.
#ifndef CPLUSC_BASE_LIMITS_H
#define CPLUSC_BASE_LIMITS_H

#include "base/pool.h"

typedef enum {
    LIMIT_FILE,
    LIMIT_NESTING,
    LIMIT_MACRO,
    LIMIT_INTEGER,
    LIMIT_SORT,
    LIMIT_ATOMS,
    LIMIT_INSTANCES,
    LIMIT_GATES,
    LIMIT_LENGTH,
    LIMIT_SOLUTIONS,
    LIMIT_NODES,
    LIMIT_FORWARD,
    LIMIT_ROUNDS,
    LIMIT_WORK,
    LIMIT_STATES,
    LIMIT_GRAPH,
    LIMIT_REPAIRS,
    LIMIT_COUNT
} Limit;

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

// The clause that ends every refusal: the limit, and the flag that raises it. The caller frees it.
char *limit_advice(const Limits *limits, Limit limit);

#endif
