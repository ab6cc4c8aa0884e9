// An additive fluent is summed step by step, but that a plan must cost so much is usually shown
// action by action: this block must move once, and that one twice. A solver finds such an argument
// much sooner if it is also given the sum in that order.
#include "query/search/engine_run.h"

// By a number of steps: that an action adds something in at least so many.
typedef struct {
    Lit at_least[COUNTED_OCCURRENCES + 1];
    uint32_t allowed; // how often it may occur while cores are sought
} Counter;

// Cases for what an action adds in `length` steps, if it is counted only so many times.
static Cases total_of(Task *task, GArray *stack, Increment increment, uint32_t length,
                      GArray *counters) {
    Circuit *circuit = task->circuit;
    APPEND(counters, Counter, {LIT_TRUE}, 0);
    Lit *at_least = AT(counters, Counter, counters->len - 1).at_least;
    Lit when = fold_lit(task->translator, increment.when);
    FOR_INDEX (step, length) {
        Lit occurs = shift(task->shifter, when, step);
        for (uint32_t times = COUNTED_OCCURRENCES; times > 0; times--)
            at_least[times] = circuit_or(circuit, at_least[times],
                                         circuit_and(circuit, at_least[times - 1], occurs));
    }
    uint32_t first = stack->len;
    FOR_INDEX (times, COUNTED_OCCURRENCES + 1)
        APPEND(stack, Case, value_of_integer(times * increment.least), NO_LIT, at_least[times]);
    return cases_from(stack, first);
}

static bool allows_pairs(void *context, uint64_t pairs) {
    uint64_t *total = context;
    return (*total += pairs) <= MOST_IMPLIED_PAIRS;
}

// That the fluent ends at least so far above its least value as its increments add up to.
static Lit bound_by_actions(Task *task, const Increment *increments, uint32_t count,
                            uint32_t length, GArray *counters) {
    const Constant *fluent = constant_at(task->theory->signature, increments[0].fluent);
    int64_t least = INT64_MAX;
    int64_t greatest = INT64_MIN;
    FOR_INDEX (position, sort_size(fluent->domain)) {
        least = MIN(least, value_integer(sort_member(fluent->domain, position)));
        greatest = MAX(greatest, value_integer(sort_member(fluent->domain, position)));
    }
    if (greatest - least > MOST_IMPLIED_PAIRS)
        return LIT_TRUE;
    int64_t cap = greatest - least + 1;
    g_autoptr(GArray) stack = ARRAY_OF(Case);
    g_autoptr(GArray) addends = ARRAY_OF(Cases);
    FOR_INDEX (i, count) {
        Increment capped = {increments[i].fluent, increments[i].when,
                            MIN(increments[i].least, cap)};
        Cases total = total_of(task, stack, capped, length, counters);
        g_array_append_val(addends, total);
    }
    uint64_t pairs = 0;
    Cases sum = cases_sum(task->circuit, stack, addends, cap, &(SumBudget){allows_pairs, &pairs});
    if (pairs > MOST_IMPLIED_PAIRS)
        return LIT_TRUE;
    uint32_t opened = gate_open(task->circuit);
    FOR_INDEX (position, sort_size(fluent->domain)) {
        int64_t growth = value_integer(sort_member(fluent->domain, position)) - least;
        uint32_t above = 0;
        while (above < sum.count && value_integer(case_at(stack, sum, above).value) <= growth)
            above++;
        Lit ends_here =
            shift(task->shifter, task->system->meaning[fluent->first_atom + position], length);
        if (above < sum.count)
            gate_add(task->circuit, lit_not(circuit_and(task->circuit, ends_here,
                                                        case_at(stack, sum, above).at_least)));
    }
    return gate_close_and(task->circuit, opened);
}

// It holds of every path of this length.
static Lit implied_sums(Task *task, uint32_t length, GArray *counters) {
    const GArray *all = task->theory->increments;
    Lit implied = LIT_TRUE;
    for (uint32_t start = 0, end = 0; start < all->len; start = end) {
        while (end < all->len && AT(all, Increment, end).fluent == AT(all, Increment, start).fluent)
            end++;
        uint32_t counted = counters->len;
        Lit bound = end - start > 1 ? bound_by_actions(task, &AT(all, Increment, start),
                                                       end - start, length, counters)
                                    : LIT_TRUE;
        if (bound == LIT_TRUE)
            counters->len = counted;
        implied = circuit_and(task->circuit, implied, bound);
    }
    return implied;
}

// The solver's literal for an action's occurring more often than it is allowed to.
static Lit excess_of(Encoder *encoder, const Counter *counter) {
    return counter->allowed < COUNTED_OCCURRENCES
               ? encode(encoder, counter->at_least[counter->allowed + 1])
               : LIT_FALSE;
}

// At first no action may occur. Those of each core may then occur once more, and the core stays as
// a clause. The outcome is unknown once a call is hard.
static Outcome solve_by_cores(Encoder *encoder, Lit guard, GArray *counters, Work *work) {
    g_autoptr(GArray) core = indices_new();
    while (!work->stopped) {
        FOR_ELEMENT (const Counter, counter, counters)
            sat_assume(encoder->sat, lit_not(excess_of(encoder, counter)));
        sat_assume(encoder->sat, guard);
        Outcome outcome = sat_solve_within(encoder->sat, CORE_WORK, work);
        if (outcome != OUTCOME_NONE)
            return outcome;
        core->len = 0;
        FOR_ELEMENT (Counter, counter, counters) {
            Lit excess = excess_of(encoder, counter);
            if (excess == LIT_FALSE || !sat_failed(encoder->sat, lit_not(excess)))
                continue;
            indices_add(core, excess);
            counter->allowed++;
        }
        if (core->len == 0)
            return OUTCOME_NONE;
        indices_add(core, lit_not(guard));
        encoder_add_clause(encoder, core);
    }
    return OUTCOME_UNKNOWN;
}

Outcome solve_with_sums(Task *task, Unrolling *unrolling, Lit guard, Work *work) {
    Sat *sat = unrolling->encoder->sat;
    if (task->theory->increments->len > 1 && unrolling->length > 1) {
        sat_assume(sat, guard);
        Outcome outcome = sat_solve_within(
            sat, MIN(EASY_CALL, work_allowed(task->limits).allowance / EASY_CALL_DIVISOR), work);
        if (outcome != OUTCOME_UNKNOWN)
            return outcome;
        g_autoptr(GArray) counters = ARRAY_OF(Counter);
        encoder_require(unrolling->encoder, guard, implied_sums(task, unrolling->length, counters));
        outcome = solve_by_cores(unrolling->encoder, guard, counters, work);
        if (outcome != OUTCOME_UNKNOWN)
            return outcome;
    }
    sat_assume(sat, guard);
    return sat_solve(sat, work);
}
