// Grounds formulas: atoms, comparisons, connectives and quantifiers.
#include "theory/circuit.h"
#include "theory/ground/grounder.h"
#include "theory/ground/tuning.h"

static Lit truth_lit(Grounder *grounder, Value truth, Span span) {
    if (value_is_error(truth))
        return grounder_fault(grounder, span, truth);
    return truth == VALUE_TRUE ? LIT_TRUE : LIT_FALSE;
}

// `name=value`. It is false outside the sorts and beyond the last step.
static Lit named_atom(Grounder *grounder, const Expr *atom, Value name, Value value) {
    const Signature *signature = grounder->theory->signature;
    if (value_is_error(name) || value_is_error(value))
        return grounder_fault(grounder, atom->span, value_is_error(name) ? name : value);
    uint32_t index = constant_named(signature, name);
    uint32_t step = index == NO_INDEX ? NO_INDEX : ground_step(grounder, atom->arguments[0], index);
    if (step == NO_INDEX)
        return LIT_FALSE;
    const Constant *constant = constant_at(signature, index);
    // A Boolean attribute is "false" whenever it is not true.
    bool negated = value == VALUE_FALSE && constant->family->kind == KIND_ATTRIBUTE &&
                   sort_has(constant->domain, VALUE_TRUE);
    uint32_t position = sort_position(constant->domain, negated ? VALUE_TRUE : value);
    Lit derived = position == NO_INDEX || negated
                      ? NO_LIT
                      : reduct_atom(grounder, atom->arguments[0], index, position);
    if (derived != NO_LIT)
        return derived;
    return position == NO_INDEX ? LIT_FALSE
                                : lit_flip(ground_atom(grounder, index, position, step), negated);
}

static Lit atom_lit(Grounder *grounder, const Expr *atom) {
    Circuit *circuit = grounder->circuit;
    if (expr_has_plain_arguments(atom->arguments[0]) &&
        !(atom->arguments[1]->reads & READS_CONSTANT)) {
        Value name = 0;
        ground_constant(grounder, atom->arguments[0], &name);
        return named_atom(grounder, atom, name, ground_value(grounder, atom->arguments[1]));
    }
    Cases names = ground_reference(grounder, atom->arguments[0]);
    Cases values = ground_term(grounder, atom->arguments[1]);
    uint32_t opened = gate_open(circuit);
    grounder_spend(grounder, (uint64_t)names.count * values.count);
    for (uint32_t i = 0; i < names.count && grounder_can_go_on(grounder); i++) {
        FOR_INDEX (j, values.count) {
            Case name = case_at(grounder->cases, names, i);
            Case value = case_at(grounder->cases, values, j);
            Lit holds = named_atom(grounder, atom, name.value, value.value);
            if (holds != LIT_FALSE)
                gate_add(circuit,
                         circuit_and(circuit, circuit_and(circuit, name.when, value.when), holds));
        }
    }
    grounder->cases->len = names.first;
    return gate_close_or(circuit, opened);
}

static Lit defined_lit(Grounder *grounder, const Expr *reference) {
    const Signature *signature = grounder->theory->signature;
    Cases names = ground_reference(grounder, reference);
    uint32_t opened = gate_open(grounder->circuit);
    FOR_INDEX (i, names.count) {
        Case name = case_at(grounder->cases, names, i);
        uint32_t index = constant_named(signature, name.value);
        Lit has_value = index != NO_INDEX || value_is_error(name.value) ? LIT_TRUE : LIT_FALSE;
        uint32_t step = index != NO_INDEX && constant_kind(signature, index) == KIND_ATTRIBUTE
                            ? ground_step(grounder, reference, index)
                            : NO_INDEX;
        if (step != NO_INDEX)
            has_value =
                lit_not(ground_atom(grounder, index, constant_null(signature, index), step));
        gate_add(grounder->circuit, circuit_and(grounder->circuit, name.when, has_value));
    }
    grounder->cases->len = names.first;
    return gate_close_or(grounder->circuit, opened);
}

static bool all_integers(const GArray *stack, Cases cases) {
    return cases.count == 0 || value_is_integer(case_at(stack, cases, cases.count - 1).value);
}

static bool any_error(const GArray *stack, Cases cases) {
    FOR_INDEX (i, cases.count) {
        if (value_is_error(case_at(stack, cases, i).value))
            return true;
    }
    return false;
}

// Adds to the open gate the conditions under which `left relation right` holds, by one merging pass
// over the two sorted lists.
static void add_sorted_matches(Grounder *grounder, RelationKind relation, Cases left, Cases right) {
    const Values *values = grounder->theory->signature->reader.values;
    if (relation != RELATION_EQUAL)
        cases_order(grounder->circuit, grounder->cases, right);
    int least_order = relation == RELATION_LESS || relation == RELATION_BEFORE ? 1 : 0;
    uint32_t j = 0;
    FOR_INDEX (i, left.count) {
        Case first = case_at(grounder->cases, left, i);
        while (j < right.count && value_compare(values, case_at(grounder->cases, right, j).value,
                                                first.value) < least_order)
            j++;
        if (j == right.count)
            break;
        Case second = case_at(grounder->cases, right, j);
        if (relation != RELATION_EQUAL)
            gate_add(grounder->circuit,
                     circuit_and(grounder->circuit, first.when, second.at_least));
        else if (first.value == second.value && first.value != VALUE_UNDEFINED)
            gate_add(grounder->circuit, circuit_and(grounder->circuit, first.when, second.when));
    }
}

// The same for any lists, by trying every pair.
static void add_all_matches(Grounder *grounder, const Expr *comparison, Cases left, Cases right) {
    Circuit *circuit = grounder->circuit;
    grounder_spend(grounder, (uint64_t)left.count * right.count / 4);
    for (uint32_t i = 0; i < left.count && grounder_can_go_on(grounder); i++) {
        FOR_INDEX (j, right.count) {
            Case first = case_at(grounder->cases, left, i);
            Case second = case_at(grounder->cases, right, j);
            Value truth =
                relation_apply(grounder->theory->signature->reader.values,
                               comparison->comparison->relation, first.value, second.value);
            if (truth != VALUE_FALSE)
                gate_add(circuit,
                         circuit_and(circuit, circuit_and(circuit, first.when, second.when),
                                     truth_lit(grounder, truth, comparison->span)));
        }
    }
}

// The cases of one side of a comparison. A count that is compared with a number n is capped at n+1,
// which keeps its totalizer small.
static Cases side_cases(Grounder *grounder, const Expr *side, const Expr *other) {
    Value bound = side->kind == EXPR_COUNT && !(other->reads & READS_CONSTANT)
                      ? ground_value(grounder, other)
                      : VALUE_NONE;
    return value_is_integer(bound) ? ground_count(grounder, side, MAX(value_integer(bound) + 1, 1))
                                   : ground_term(grounder, side);
}

static Lit comparison_lit(Grounder *grounder, const Expr *comparison) {
    RelationKind relation = comparison->comparison->relation;
    const Expr *lower = comparison->arguments[comparison->comparison->swapped];
    const Expr *upper = comparison->arguments[!comparison->comparison->swapped];
    if (!(comparison->reads & READS_CONSTANT)) {
        Value first = ground_value(grounder, lower);
        return truth_lit(grounder,
                         relation_apply(grounder->theory->signature->reader.values, relation, first,
                                        ground_value(grounder, upper)),
                         comparison->span);
    }
    GArray *stack = grounder->cases;
    Cases left = side_cases(grounder, lower, upper);
    Cases right = side_cases(grounder, upper, lower);
    // Numbers sort before all else, so the last case tells whether a list has only numbers.
    bool sortable = relation == RELATION_EQUAL
                        ? !any_error(stack, left) && !any_error(stack, right)
                        : all_integers(stack, left) && all_integers(stack, right);
    uint32_t opened = gate_open(grounder->circuit);
    // `count < n` is built as the negation of `n <= count`, which is one output of the totalizer.
    bool counts_below_number = sortable && relation != RELATION_EQUAL &&
                               lower->kind == EXPR_COUNT && !(upper->reads & READS_CONSTANT);
    if (counts_below_number)
        add_sorted_matches(grounder,
                           relation == RELATION_LESS || relation == RELATION_BEFORE
                               ? RELATION_AT_MOST
                               : RELATION_LESS,
                           right, left);
    else if (sortable && (left.count > 1 || upper->kind == EXPR_COUNT))
        add_sorted_matches(grounder, relation, left, right);
    else
        add_all_matches(grounder, comparison, left, right);
    stack->len = left.first;
    return lit_flip(gate_close_or(grounder->circuit, opened), counts_below_number);
}

static Lit exists_lit(Grounder *grounder, const Expr *formula) {
    uint32_t opened = gate_open(grounder->circuit);
    for (Binder binder = binder_start(grounder, formula->variable, formula->generator);
         binder_next(grounder, &binder);) {
        Lit instance = ground_formula(grounder, formula->arguments[0]);
        if (instance != LIT_FALSE)
            gate_add(grounder->circuit, instance);
        if ((instance == LIT_TRUE && may_short_circuit(grounder, formula->arguments[0])) ||
            !(formula->arguments[0]->free & slot_of(formula->variable))) {
            binder_stop(grounder, &binder);
            break;
        }
    }
    return gate_close_factored_or(grounder->circuit, opened);
}

// A subformula that lacks some of the bound variables recurs under each of their values, so its
// result is memoised.
static Lit memoised(Grounder *grounder, const Expr *formula,
                    Lit (*ground)(Grounder *, const Expr *)) {
    if (!(grounder->bindings.bound & ~formula->free))
        return ground(grounder, formula);
    Value words[SLOT_COUNT + 1];
    words[0] = (Value)(intptr_t)formula;
    size_t count = 1;
    for (Slots rest = formula->free; rest; rest &= rest - 1)
        words[count++] = grounder->bindings.of[__builtin_ctzll(rest)];
    g_autoptr(GBytes) key = g_bytes_new(words, count * sizeof(Value));
    grounder->effort += EFFORT_PER_MEMO_LOOKUP;
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(grounder->memo, key, NULL, &known))
        return GPOINTER_TO_UINT(known);
    Lit lit = ground(grounder, formula);
    if (g_hash_table_size(grounder->memo) >= MOST_MEMOISED)
        g_hash_table_remove_all(grounder->memo);
    g_hash_table_insert(grounder->memo, g_steal_pointer(&key), GUINT_TO_POINTER(lit));
    return lit;
}

static Lit compare(Grounder *grounder, const Expr *comparison) {
    if (!(comparison->reads & READS_CONSTANT))
        return comparison_lit(grounder, comparison);
    // The order and binary encodings need each constant to have a value, and an idle action may
    // have none. With an oracle they save nothing.
    if (grounder->is_idle || grounder->oracle)
        return memoised(grounder, comparison, comparison_lit);
    Lit ordered = ground_order_comparison(grounder, comparison);
    ordered = ordered != NO_LIT ? ordered : ground_binary_comparison(grounder, comparison);
    return ordered != NO_LIT ? ordered : memoised(grounder, comparison, comparison_lit);
}

static Lit and_lit(Grounder *grounder, const Expr *formula) {
    uint32_t opened = gate_open(grounder->circuit);
    FOR_INDEX (i, formula->count) {
        Lit conjunct = ground_formula(grounder, formula->arguments[i]);
        if (conjunct != LIT_TRUE)
            gate_add(grounder->circuit, conjunct);
        if (conjunct == LIT_FALSE && may_short_circuit(grounder, formula->arguments[i]))
            break;
    }
    return gate_close_and(grounder->circuit, opened);
}

Lit ground_formula(Grounder *grounder, const Expr *formula) {
    grounder->effort++;
    switch (formula->kind) {
    case EXPR_ATOM:
        return reduct_operands(grounder, formula, atom_lit(grounder, formula));
    case EXPR_COMPARISON:
        return reduct_operands(grounder, formula, compare(grounder, formula));
    case EXPR_DEFINED:
        return defined_lit(grounder, formula->arguments[0]);
    case EXPR_NOT:
        return lit_not(ground_formula(grounder, formula->arguments[0]));
    case EXPR_AND:
        return and_lit(grounder, formula);
    case EXPR_EXISTS:
        return memoised(grounder, formula, exists_lit);
    case EXPR_IFF: {
        Lit left = ground_formula(grounder, formula->arguments[0]);
        return circuit_iff(grounder->circuit, left,
                           ground_formula(grounder, formula->arguments[1]));
    }
    default:
        g_assert_not_reached();
    }
}
