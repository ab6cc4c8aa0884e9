// Grounds terms. A term that reads no constant gives a value, and any other a list of cases.
#include "theory/ground/grounder.h"

static Values *values_of(const Grounder *grounder) {
    return grounder->theory->signature->reader.values;
}

// Applies the symbol of `term` to ground arguments. Gives an object or the name of a constant.
static Value compose(Grounder *grounder, const Expr *term, const Value *arguments) {
    FOR_INDEX (i, term->count) {
        if (value_is_error(arguments[i]) || arguments[i] == VALUE_UNDEFINED)
            return arguments[i];
    }
    if (term->kind == EXPR_INDIRECT)
        return arguments[0];
    if (term->kind == EXPR_OBJECT)
        return values_intern(values_of(grounder), term->name, arguments, term->count)->value;
    const Symbol *symbol =
        values_find(values_of(grounder), term->family->name, arguments, term->count);
    return symbol && symbol->constant != NO_INDEX ? symbol->value : VALUE_UNDEFINED;
}

static Value compose_values(Grounder *grounder, const Expr *term) {
    Value arguments[MOST_ARGUMENTS];
    arguments[0] = VALUE_UNDEFINED;
    FOR_INDEX (i, term->count)
        arguments[i] = ground_value(grounder, term->arguments[i]);
    return compose(grounder, term, arguments);
}

Value ground_value(Grounder *grounder, const Expr *term) {
    grounder->effort++;
    switch (term->kind) {
    case EXPR_VALUE:
        return term->value;
    case EXPR_VARIABLE:
        return grounder->bindings.of[term->variable->slot];
    case EXPR_MAXSTEP:
        return value_of_integer(grounder->maxstep);
    case EXPR_OBJECT:
        return compose_values(grounder, term);
    case EXPR_ARITHMETIC: {
        Value left = ground_value(grounder, term->arguments[0]);
        return arithmetic_apply(values_of(grounder), term->operation, left,
                                term->count == 2 ? ground_value(grounder, term->arguments[1])
                                                 : left);
    }
    default: {
        Cases cases = ground_count(grounder, term, INT64_MAX);
        grounder->cases->len = cases.first;
        // A count that reads no constant has one case, unless its condition has an error.
        return cases.count == 1 ? case_at(grounder->cases, cases, 0).value : VALUE_NOT_A_NUMBER;
    }
    }
}

uint32_t ground_constant(Grounder *grounder, const Expr *reference, Value *name) {
    *name = compose_values(grounder, reference);
    return constant_named(grounder->theory->signature, *name);
}

// Whether a time stamp has a variable that ranges over the steps of the path.
static bool follows_path(const Expr *stamp) {
    bool follows = stamp->kind == EXPR_VARIABLE && stamp->variable->sort->steps != STEPS_NONE;
    FOR_INDEX (i, stamp->count)
        follows |= follows_path(stamp->arguments[i]);
    return follows;
}

uint32_t ground_step(Grounder *grounder, const Expr *reference, uint32_t constant) {
    Kind kind = constant_kind(grounder->theory->signature, constant);
    if (kind == KIND_RIGID)
        return 0;
    Value stamp = ground_value(grounder, reference->stamp);
    int64_t step = value_is_integer(stamp) ? value_integer(stamp) : -1;
    int64_t needed = step + kind_is_action(kind);
    if (step >= 0 && needed <= grounder->maxstep)
        return (uint32_t)step;
    grounder->beyond = reference;
    if (reference->stamp->reads & READS_MAXSTEP)
        needed = step < 0 ? grounder->maxstep - step : 0;
    if (!follows_path(reference->stamp))
        grounder->length_needed = (uint32_t)CLAMP(needed, grounder->length_needed, UNBOUNDED - 1);
    return grounder->assumes_steps ? UNBOUNDED / 2 + (uint32_t)CLAMP(step, -1, 1 << 20) : NO_INDEX;
}

Lit ground_atom(Grounder *grounder, uint32_t constant, uint32_t position, uint32_t step) {
    const Signature *signature = grounder->theory->signature;
    if (grounder->is_idle && kind_is_action(constant_kind(signature, constant)))
        return position == constant_idle(signature, constant) ? LIT_TRUE : LIT_FALSE;
    if (grounder->oracle)
        return grounder->oracle(grounder->oracle_context, constant, step) == position ? LIT_TRUE
                                                                                      : LIT_FALSE;
    uint32_t atom = constant_at(signature, constant)->first_atom + position;
    return grounder->ignores_folding ? theory_input(grounder->theory, atom, step)
                                     : theory_atom(grounder->theory, atom, step);
}

static void compose_cases(Grounder *grounder, const Expr *term, const Cases *lists,
                          Value *arguments, uint32_t position, Lit when) {
    if (position == term->count) {
        cases_push(grounder->cases, compose(grounder, term, arguments), when);
        return;
    }
    for (uint32_t i = 0; i < lists[position].count && grounder_spend(grounder, i > 0); i++) {
        Case argument = case_at(grounder->cases, lists[position], i);
        arguments[position] = argument.value;
        compose_cases(grounder, term, lists, arguments, position + 1,
                      circuit_and(grounder->circuit, when, argument.when));
    }
}

// Merges the cases pushed since `made_from`, and moves them down to `first`, over the operands.
static Cases merge_and_lower(Grounder *grounder, uint32_t made_from, uint32_t first) {
    GArray *stack = grounder->cases;
    return cases_lower(
        stack,
        cases_merge(grounder->circuit, values_of(grounder), stack, cases_from(stack, made_from)),
        first);
}

Cases ground_reference(Grounder *grounder, const Expr *reference) {
    g_assert(reference->count <= MOST_ARGUMENTS);
    uint32_t first = grounder->cases->len;
    Cases lists[MOST_ARGUMENTS];
    Value arguments[MOST_ARGUMENTS];
    arguments[0] = VALUE_UNDEFINED;
    FOR_INDEX (i, reference->count)
        lists[i] = ground_term(grounder, reference->arguments[i]);
    uint32_t made_from = grounder->cases->len;
    compose_cases(grounder, reference, lists, arguments, 0, LIT_TRUE);
    return merge_and_lower(grounder, made_from, first);
}

// Pushes a case for each value that the constant `name` can have.
static void push_values(Grounder *grounder, const Expr *reference, Case name) {
    const Theory *theory = grounder->theory;
    uint32_t index = constant_named(theory->signature, name.value);
    uint32_t step = index == NO_INDEX ? NO_INDEX : ground_step(grounder, reference, index);
    if (step == NO_INDEX) {
        cases_push(grounder->cases, value_is_error(name.value) ? name.value : VALUE_UNDEFINED,
                   name.when);
        return;
    }
    const Constant *constant = constant_at(theory->signature, index);
    uint32_t known = grounder->ignores_folding ? NO_INDEX : theory->fixed[index];
    if (grounder->oracle)
        known = grounder->oracle(grounder->oracle_context, index, step);
    if (grounder->is_idle && kind_is_action(constant->family->kind))
        known = constant_idle(theory->signature, index);
    uint32_t end = known == NO_INDEX ? sort_size(constant->domain) : known + 1;
    grounder_spend(grounder, known == NO_INDEX ? end / 4 : 0);
    for (uint32_t position = known == NO_INDEX ? 0 : known; position < end; position++) {
        Value value = sort_member(constant->domain, position);
        if (value != VALUE_NONE || constant->family->kind != KIND_ATTRIBUTE)
            cases_push(grounder->cases, value,
                       circuit_and(grounder->circuit, name.when,
                                   ground_atom(grounder, index, position, step)));
    }
}

static Cases constant_cases(Grounder *grounder, const Expr *reference) {
    Cases names = ground_reference(grounder, reference);
    uint32_t made_from = grounder->cases->len;
    FOR_INDEX (i, names.count)
        push_values(grounder, reference, case_at(grounder->cases, names, i));
    return merge_and_lower(grounder, made_from, names.first);
}

static Cases arithmetic_cases(Grounder *grounder, const Expr *term) {
    Cases left = ground_term(grounder, term->arguments[0]);
    Cases right = term->count == 2 ? ground_term(grounder, term->arguments[1]) : (Cases){0, 1};
    grounder->effort += left.count + right.count;
    uint32_t made_from = grounder->cases->len;
    grounder_spend(grounder, (uint64_t)left.count * right.count - MIN(left.count, right.count));
    for (uint32_t i = 0; i < left.count && grounder_can_go_on(grounder); i++) {
        FOR_INDEX (j, right.count) {
            Case first = case_at(grounder->cases, left, i);
            Case second = term->count == 2 ? case_at(grounder->cases, right, j) : first;
            cases_push(
                grounder->cases,
                arithmetic_apply(values_of(grounder), term->operation, first.value, second.value),
                circuit_and(grounder->circuit, first.when, second.when));
        }
    }
    return merge_and_lower(grounder, made_from, left.first);
}

Cases ground_term(Grounder *grounder, const Expr *term) {
    if (!(term->reads & READS_CONSTANT)) {
        Value value = ground_value(grounder, term);
        cases_push(grounder->cases, value, LIT_TRUE);
        return cases_from(grounder->cases, grounder->cases->len - 1);
    }
    switch (term->kind) {
    case EXPR_OBJECT:
        return ground_reference(grounder, term);
    case EXPR_ARITHMETIC:
        return arithmetic_cases(grounder, term);
    case EXPR_COUNT:
        return ground_count(grounder, term, INT64_MAX);
    default:
        return constant_cases(grounder, term);
    }
}
