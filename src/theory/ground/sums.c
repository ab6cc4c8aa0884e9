// Grounds `count` and `sum`. Each binding gives an addend, and a totalizer adds them up.
#include "theory/ground/grounder.h"

enum { INSTANCES_PER_PAIR = 4 };

// Each addend is stored less its least value. None is then negative, so a partial sum that has
// reached a cap cannot fall below it again.
typedef struct {
    Grounder *grounder;
    GArray *addends;       // of Cases: the topmost lists of the stack
    Value least, greatest; // the bounds of the sum; or VALUE_OVERFLOW
    GArray *errors;        // of Case: the weights that are no integers, at most one of which holds
    Lit has_error;
} Sum;

static Value apply(const Sum *sum, Arithmetic operation, Value left, Value right) {
    return arithmetic_apply(sum->grounder->theory->signature->reader.values, operation, left,
                            right);
}

static void add_error(Sum *sum, Value error, Lit when) {
    Circuit *circuit = sum->grounder->circuit;
    cases_push(sum->errors, error, circuit_and(circuit, when, lit_not(sum->has_error)));
    sum->has_error = circuit_or(circuit, sum->has_error, when);
}

// Replaces the cases of a weight by those of what it adds: itself where it is an integer and
// `counted` holds, and 0 elsewhere.
static Cases addend_cases(Sum *sum, Cases weights, Lit counted) {
    Circuit *circuit = sum->grounder->circuit;
    GArray *stack = sum->grounder->cases;
    uint32_t made_from = stack->len;
    Lit adds = LIT_FALSE;
    FOR_INDEX (i, weights.count) {
        Case weight = case_at(stack, weights, i);
        if (weight.value == VALUE_NONE || weight.value == VALUE_UNDEFINED ||
            weight.value == value_of_integer(0))
            continue;
        Lit when = circuit_and(circuit, counted, weight.when);
        if (value_is_integer(weight.value)) {
            cases_push(stack, weight.value, when);
            adds = circuit_or(circuit, adds, when);
        } else {
            add_error(sum, value_is_error(weight.value) ? weight.value : VALUE_NOT_A_NUMBER, when);
        }
    }
    cases_push(stack, value_of_integer(0), lit_not(adds));
    return cases_lower(stack, cases_merge(circuit, NULL, stack, cases_from(stack, made_from)),
                       weights.first);
}

static void shift_cases(GArray *stack, Cases cases, int64_t amount) {
    FOR_INDEX (i, cases.count) {
        Case *shifted = &AT(stack, Case, cases.first + i);
        shifted->value = value_of_integer(value_integer(shifted->value) + amount);
    }
}

static void add_binding(Sum *sum, const Expr *innermost) {
    Grounder *grounder = sum->grounder;
    GArray *stack = grounder->cases;
    Lit counted = ground_formula(grounder, innermost->arguments[0]);
    if (counted == LIT_FALSE && may_short_circuit(grounder, innermost->arguments[0]))
        return;
    uint32_t first = stack->len;
    if (innermost->count == 2)
        ground_term(grounder, innermost->arguments[1]);
    else
        cases_push(stack, value_of_integer(1), LIT_TRUE);
    Cases addend = addend_cases(sum, cases_from(stack, first), counted);
    g_assert(addend.count > 0);
    Value least = case_at(stack, addend, 0).value;
    Value greatest = case_at(stack, addend, addend.count - 1).value;
    sum->least = apply(sum, ARITHMETIC_ADD, sum->least, least);
    sum->greatest = apply(sum, ARITHMETIC_ADD, sum->greatest, greatest);
    if (addend.count == 1 ||
        value_is_error(apply(sum, ARITHMETIC_SUBTRACT, sum->greatest, sum->least))) {
        stack->len = first;
        return;
    }
    shift_cases(stack, addend, -value_integer(least));
    g_array_append_val(sum->addends, addend);
}

// A binder drops the cases that were pushed after its start, so the addends are kept above it.
static void add_bindings(Sum *sum, const Expr *count) {
    Grounder *grounder = sum->grounder;
    for (Binder binder = binder_start(grounder, count->variable, NULL);
         binder_next(grounder, &binder);) {
        if (count->arguments[0]->kind == EXPR_COUNT)
            add_bindings(sum, count->arguments[0]);
        else
            add_binding(sum, count);
        binder.generated.first = grounder->cases->len;
    }
}

static bool allows_pairs(void *grounder, uint64_t pairs) {
    return grounder_spend(grounder,
                          MIN(pairs, INT64_MAX / INSTANCES_PER_PAIR) * INSTANCES_PER_PAIR);
}

// The work on a count is known in advance. That on a sum depends on how many totals coincide.
static Cases total_cases(Sum *sum, bool has_weights, int64_t cap, uint32_t first) {
    Grounder *grounder = sum->grounder;
    GArray *addends = sum->addends;
    int64_t least = value_integer(sum->least);
    if (!allows_pairs(grounder, has_weights ? 0 : addends->len * (uint64_t)MIN(addends->len, cap)))
        grounder->cases->len = first + (addends->len = 0);
    Cases total = cases_sum(grounder->circuit, grounder->cases, addends,
                            cap == INT64_MAX ? cap : MAX(cap - least, 1),
                            has_weights ? &(SumBudget){allows_pairs, grounder} : NULL);
    shift_cases(grounder->cases, total, least);
    return total;
}

// Replaces the topmost list by one in which the errors take precedence.
static Cases with_errors(const Sum *sum, Cases total) {
    Circuit *circuit = sum->grounder->circuit;
    GArray *stack = sum->grounder->cases;
    uint32_t made_from = stack->len;
    FOR_INDEX (i, total.count) {
        Case next = case_at(stack, total, i);
        cases_push(stack, next.value, circuit_and(circuit, next.when, lit_not(sum->has_error)));
    }
    g_array_append_vals(stack, sum->errors->data, sum->errors->len);
    const Values *values = sum->grounder->theory->signature->reader.values;
    return cases_lower(stack, cases_merge(circuit, values, stack, cases_from(stack, made_from)),
                       total.first);
}

Cases ground_count(Grounder *grounder, const Expr *count, int64_t cap) {
    g_assert(count->kind == EXPR_COUNT && cap >= 1);
    g_autoptr(GArray) addends = ARRAY_OF(Cases);
    g_autoptr(GArray) errors = ARRAY_OF(Case);
    Sum sum = {grounder, addends, value_of_integer(0), value_of_integer(0), errors, LIT_FALSE};
    uint32_t first = grounder->cases->len;
    add_bindings(&sum, count);
    // The span only grows, so this also finds an overflow at any earlier binding.
    if (value_is_error(apply(&sum, ARITHMETIC_SUBTRACT, sum.greatest, sum.least))) {
        add_error(&sum, VALUE_OVERFLOW, LIT_TRUE);
        grounder->cases->len = first;
        return with_errors(&sum, (Cases){first, 0});
    }
    Cases total = total_cases(&sum, expr_weight(count) != NULL, cap, first);
    return errors->len > 0 ? with_errors(&sum, total) : total;
}
