#include "query/linear/shortening.h"

#include "query/linear/evaluation.h"

// Whether `count` steps from `first` on have the same states and events as those from `second` on.
static bool same_steps(const Trace *trace, uint32_t first, uint32_t second, uint32_t count) {
    g_assert(MAX(first, second) + count <= trace->length);
    return memcmp(trace_step(trace, first), trace_step(trace, second),
                  (size_t)count * trace->width * sizeof(uint32_t)) == 0;
}

static void fold_lasso(Trace *trace) {
    g_assert(trace->loop < trace->length);
    uint32_t whole = trace->length - trace->loop;
    uint32_t period = 1;
    while (whole % period != 0 ||
           !same_steps(trace, trace->loop, trace->loop + period, whole - period))
        period++;
    while (trace->loop > 0 && same_steps(trace, trace->loop - 1, trace->loop - 1 + period, 1))
        trace->loop--;
    trace->length = trace->loop + period;
}

void shorten_counterexample(const Task *task, Trace *trace, const Expr *claim,
                            const Bindings *bindings) {
    Trace prefix = {trace->length, NO_INDEX, trace->width, trace->positions};
    if (!path_refutes(task, &prefix, claim, bindings)) {
        if (trace->loop < trace->length)
            fold_lasso(trace);
        return;
    }
    *trace = prefix;
    // Every extension of a prefix that refutes the claim does too, so bisection finds the shortest.
    for (uint32_t least = 0; least < trace->length;) {
        prefix.length = (least + trace->length) / 2;
        if (path_refutes(task, &prefix, claim, bindings))
            trace->length = prefix.length;
        else
            least = prefix.length + 1;
    }
}
