// Sorting, merging and adding lists of cases.
#include "theory/ground/cases.h"

Cases cases_lower(GArray *stack, Cases cases, uint32_t first) {
    g_assert(first <= cases.first && cases.first + cases.count <= stack->len);
    if (cases.count > 0)
        memmove(&AT(stack, Case, first), &AT(stack, Case, cases.first), cases.count * sizeof(Case));
    stack->len = first + cases.count;
    return (Cases){first, cases.count};
}

static int compare_cases(gconstpointer left, gconstpointer right, gpointer values) {
    return value_compare(values, ((const Case *)left)->value, ((const Case *)right)->value);
}

Cases cases_merge(Circuit *circuit, const Values *values, GArray *stack, Cases cases) {
    if (cases.count < 2)
        return cases;
    g_assert(cases.first + cases.count == stack->len);
    Case *list = &AT(stack, Case, cases.first);
    uint32_t sorted = 1;
    while (sorted < cases.count &&
           value_compare(values, list[sorted - 1].value, list[sorted].value) < 0)
        sorted++;
    if (sorted == cases.count)
        return cases;
    g_qsort_with_data(list, (int)cases.count, sizeof(Case), compare_cases, (Values *)values);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cases.count;) {
        Value value = list[i].value;
        uint32_t opened = gate_open(circuit);
        for (; i < cases.count && list[i].value == value; i++)
            gate_add(circuit, list[i].when);
        list[kept++] = (Case){value, gate_close_or(circuit, opened), NO_LIT};
    }
    stack->len = cases.first + kept;
    return (Cases){cases.first, kept};
}

void cases_order(Circuit *circuit, GArray *stack, Cases cases) {
    Lit later = LIT_FALSE;
    for (uint32_t i = cases.count; i-- > 0;) {
        Case *current = &AT(stack, Case, cases.first + i);
        if (current->at_least == NO_LIT)
            current->at_least = circuit_or(circuit, current->when, later);
        later = current->at_least;
    }
}

static bool is_consecutive(const GArray *stack, Cases cases) {
    g_assert(cases.count > 0);
    return value_integer(case_at(stack, cases, cases.count - 1).value) -
               value_integer(case_at(stack, cases, 0).value) ==
           cases.count - 1;
}

// The sum is at least x+y if the addends are at least x and y.
static Cases add_two(Circuit *circuit, GArray *stack, Cases left, Cases right, int64_t cap) {
    uint32_t first = stack->len;
    FOR_INDEX (i, left.count) {
        FOR_INDEX (j, right.count) {
            Case augend = case_at(stack, left, i);
            Case addend = case_at(stack, right, j);
            int64_t sum = value_integer(augend.value) + value_integer(addend.value);
            cases_push(stack, value_of_integer(MIN(sum, cap)),
                       circuit_and(circuit, augend.at_least, addend.at_least));
            if (sum >= cap)
                break;
        }
    }
    Cases sums = cases_merge(circuit, NULL, stack, cases_from(stack, first));
    // Without gaps in the addends, "at least v+1" already implies "at least v".
    bool gapless = is_consecutive(stack, left) && is_consecutive(stack, right);
    Lit later = LIT_FALSE;
    for (uint32_t i = sums.count; i-- > 0;) {
        Case *sum = &AT(stack, Case, sums.first + i);
        sum->at_least = gapless ? sum->when : circuit_or(circuit, sum->when, later);
        later = sum->at_least;
    }
    return sums;
}

static Cases add_range(Circuit *circuit, GArray *stack, const Cases *addends, uint32_t count,
                       int64_t cap, const SumBudget *budget) {
    if (count == 1) {
        AT(stack, Case, addends[0].first).at_least = LIT_TRUE;
        cases_order(circuit, stack, addends[0]);
        return addends[0];
    }
    uint32_t first = stack->len;
    Cases left = add_range(circuit, stack, addends, count / 2, cap, budget);
    Cases right = add_range(circuit, stack, addends + count / 2, count - count / 2, cap, budget);
    if (budget && !budget->allows(budget->context, (uint64_t)left.count * right.count))
        return cases_lower(stack, left, first);
    return cases_lower(stack, add_two(circuit, stack, left, right, cap), first);
}

Cases cases_sum(Circuit *circuit, GArray *stack, const GArray *addends, int64_t cap,
                const SumBudget *budget) {
    if (addends->len == 0) {
        cases_push(stack, value_of_integer(0), LIT_TRUE);
        return cases_from(stack, stack->len - 1);
    }
    const Cases *lists = &AT(addends, Cases, 0);
    Cases sum = cases_lower(stack, add_range(circuit, stack, lists, addends->len, cap, budget),
                            lists[0].first);
    if (addends->len == 1)
        return sum;
    // From the order encoding back to exact values: at least v, and not at least the next value.
    FOR_INDEX (i, sum.count) {
        Case *current = &AT(stack, Case, sum.first + i);
        current->when = circuit_and(circuit, current->at_least,
                                    i + 1 < sum.count ? lit_not(current[1].at_least) : LIT_TRUE);
    }
    return sum;
}
