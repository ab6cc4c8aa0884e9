#include "base/limits.h"

#include "base/cancel.h"

#include <inttypes.h>

#define LIMIT_INFO(constant, ...) {__VA_ARGS__},
static const LimitInfo table[LIMIT_COUNT] = {EACH_LIMIT(LIMIT_INFO)};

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
    if (cancel_reason())
        return g_strdup(cancel_reason());
    return g_strdup_printf("the limit is %" PRId64 " %s; --limit %s=N raises it", limits->of[limit],
                           table[limit].unit, table[limit].name);
}
