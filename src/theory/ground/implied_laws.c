// The rules that are implied and not written: those of a constant's kind (inertia, exogeneity,
// attributes), of .kb files, of `noconcurrency`, and the sums of additive constants.
#include "theory/ground/laws.h"

// An attribute is `none` exactly when its action does not occur, and otherwise free.
static void add_attribute_rules(LawGrounder *laws, uint32_t index) {
    Theory *theory = laws->theory;
    const Constant *attribute = constant_at(theory->signature, index);
    Lit occurs =
        theory_atom(theory, constant_at(theory->signature, attribute->action)->first_atom + 1, 0);
    uint32_t none = attribute->first_atom + constant_null(theory->signature, index);
    FOR_INDEX (position, sort_size(attribute->domain)) {
        uint32_t atom = attribute->first_atom + position;
        theory_add_rule(theory, laws->law, atom, lit_flip(occurs, atom == none), atom != none);
    }
    theory_add_rule(theory, laws->law, ATOM_FALSE,
                    circuit_and(theory->circuit, occurs, theory_atom(theory, none, 0)), false);
}

void ground_declared(LawGrounder *laws) {
    g_assert(laws->law->form == LAW_DECLARED);
    Theory *theory = laws->theory;
    const Family *family = laws->law->family;
    FOR_VALUE (uint32_t, index, family->constants) {
        const Constant *constant = constant_at(theory->signature, index);
        if (family->kind == KIND_ATTRIBUTE)
            add_attribute_rules(laws, index);
        FOR_INDEX (position, sort_size(constant->domain)) {
            uint32_t atom = constant->first_atom + position;
            if (sort_size(constant->domain) == 1 || family->kind == KIND_EXOGENOUS_ACTION ||
                (family->false_by_default && position == 0))
                theory_add_rule(theory, laws->law, atom, LIT_TRUE, true);
            else if (family->kind == KIND_INERTIAL_FLUENT)
                theory_add_rule(theory, laws->law, atom, theory_atom(theory, atom, 0), true);
        }
    }
}

void ground_knowledge(LawGrounder *laws) {
    g_assert(laws->law->form == LAW_KNOWLEDGE);
    const GArray *constants = laws->law->family->constants;
    FOR_VALUE (uint32_t, index, constants) {
        const Constant *constant = constant_at(laws->theory->signature, index);
        bool derived = g_hash_table_contains(laws->law->facts, GSIZE_TO_POINTER(constant->name));
        theory_add_rule(laws->theory, laws->law, constant->first_atom + derived, LIT_TRUE,
                        !derived);
    }
}

// For each constant, whether the `except` list of a `noconcurrency` law matches it. The caller
// frees the array.
static bool *find_excepted(const Signature *signature, const Law *law) {
    bool *excepted = g_new0(bool, constant_count(signature) + 1);
    Bindings bindings = {0};
    FOR_EACH (const Expr, pattern, law->exceptions) {
        g_autoptr(GArray) candidates = pattern_candidates(signature, pattern, &bindings);
        FOR_VALUE (uint32_t, index, candidates) {
            excepted[index] |=
                expr_match(signature, pattern, constant_at(signature, index)->name, &bindings);
            bindings.bound = 0;
        }
    }
    return excepted;
}

// At most one action occurs, where the excepted actions together count as one.
void ground_noconcurrency(LawGrounder *laws) {
    g_assert(laws->law->form == LAW_NOCONCURRENCY);
    Theory *theory = laws->theory;
    const Signature *signature = theory->signature;
    Circuit *circuit = theory->circuit;
    g_autofree bool *excepted = find_excepted(signature, laws->law);
    laws->grounder->effort += 4 * (uint64_t)constant_count(signature);
    g_autoptr(GArray) none_excepted = indices_new();
    uint32_t opened = gate_open(circuit);
    FOR_INDEX (index, constant_count(signature)) {
        const Constant *constant = constant_at(signature, index);
        if (!kind_is_proper_action(constant->family->kind) ||
            (constant->domain != signature->boolean && !laws->law->counts_valued_actions))
            continue;
        if (excepted[index])
            indices_add(none_excepted, lit_not(theory_occurs(theory, index)));
        else
            gate_add(circuit, theory_occurs(theory, index));
    }
    gate_add(circuit, lit_not(circuit_all(circuit, none_excepted)));
    Lit concurrent = lit_not(gate_close_at_most_one(circuit, opened));
    Lit applies = ground_checked(
        laws->grounder, expr_for_some(laws->grounder->pool, laws->law->variables, laws->law->body));
    if (applies != NO_LIT)
        theory_add_rule(theory, laws->law, ATOM_FALSE, circuit_and(circuit, concurrent, applies),
                        false);
}

// The cases of what one action contributes to one additive constant, 0 if nothing. Also adds a
// constraint that the action does not contribute two different amounts.
static Cases contribution_cases(LawGrounder *laws, const Effect *amounts, uint32_t count) {
    g_assert(count > 0);
    Circuit *circuit = laws->theory->circuit;
    GArray *stack = laws->grounder->cases;
    uint32_t first = stack->len;
    uint32_t opened = gate_open(circuit);
    FOR_INDEX (i, count)
        gate_add(circuit, amounts[i].when);
    theory_add_rule(laws->theory, amounts[count - 1].law, ATOM_FALSE,
                    lit_not(gate_close_at_most_one(circuit, opened)), false);
    FOR_INDEX (i, count) {
        if (amounts[i].amount == value_of_integer(0))
            continue;
        cases_push(stack, amounts[i].amount, amounts[i].when);
        gate_add(circuit, amounts[i].when);
    }
    cases_push(stack, value_of_integer(0), lit_not(gate_close_or(circuit, opened)));
    return cases_merge(circuit, NULL, stack, cases_from(stack, first));
}

// Charges the estimated size of a totalizer. Returns false, after reporting it, if the sum could
// overflow or a limit is exceeded.
static bool charge_sum(LawGrounder *laws, const GArray *addends) {
    const GArray *stack = laws->grounder->cases;
    double range = 1;
    double tuples = 1;
    double magnitude = 0;
    FOR_VALUE (Cases, addend, addends) {
        double low = (double)value_integer(case_at(stack, addend, 0).value);
        double high = (double)value_integer(case_at(stack, addend, addend.count - 1).value);
        range += high - low;
        tuples *= addend.count;
        magnitude += MAX(high, -low);
    }
    if (magnitude > (double)laws->theory->limits->of[LIMIT_INTEGER]) {
        report_arithmetic_error(laws->theory->diagnostics, laws->theory->limits, laws->law->span,
                                VALUE_OVERFLOW);
        return false;
    }
    return grounder_spend(laws->grounder, (uint64_t)MIN(MIN(range * range, 4 * tuples), 1e18));
}

static Cases earlier_value_cases(LawGrounder *laws, const Constant *constant) {
    Theory *theory = laws->theory;
    GArray *stack = laws->grounder->cases;
    uint32_t first = stack->len;
    FOR_INDEX (position, sort_size(constant->domain))
        cases_push(stack, sort_member(constant->domain, position),
                   theory_atom(theory, constant->first_atom + position, 0));
    return cases_merge(theory->circuit, NULL, stack, cases_from(stack, first));
}

// The new value of a fluent that can only grow. "At least v" is encoded as "none of the smaller
// values", so that unit propagation carries a lower bound from one step to the next.
static Cases grown_value_cases(Circuit *circuit, GArray *stack, Cases change, Cases earlier) {
    Lit none_smaller = LIT_TRUE;
    FOR_INDEX (i, earlier.count) {
        Case *next = &AT(stack, Case, earlier.first + i);
        next->at_least = none_smaller;
        none_smaller = circuit_and(circuit, none_smaller, lit_not(next->when));
    }
    g_autoptr(GArray) addends = ARRAY_OF(Cases);
    g_array_append_val(addends, change);
    g_array_append_val(addends, earlier);
    return cases_sum(circuit, stack, addends, INT64_MAX, NULL);
}

static Cases later_value_cases(LawGrounder *laws, const Constant *constant, Cases change) {
    Circuit *circuit = laws->theory->circuit;
    GArray *stack = laws->grounder->cases;
    Cases earlier = earlier_value_cases(laws, constant);
    if (value_integer(case_at(stack, change, 0).value) >= 0)
        return grown_value_cases(circuit, stack, change, earlier);
    uint32_t first = stack->len;
    FOR_INDEX (i, earlier.count) {
        FOR_INDEX (j, change.count) {
            Case before = case_at(stack, earlier, i);
            Case added = case_at(stack, change, j);
            Value after =
                value_of_integer(value_integer(before.value) + value_integer(added.value));
            if (sort_has(constant->domain, after))
                cases_push(stack, after, circuit_and(circuit, added.when, before.when));
        }
    }
    return cases_merge(circuit, NULL, stack, cases_from(stack, first));
}

// Sets signs[0] to the condition that the sum is negative, and signs[1] to that it is positive.
static void find_signs(Circuit *circuit, const GArray *stack, Cases sum, Lit *signs) {
    FOR_INDEX (is_positive, 2) {
        uint32_t opened = gate_open(circuit);
        FOR_INDEX (i, sum.count) {
            int64_t value = value_integer(case_at(stack, sum, i).value);
            if (is_positive ? value > 0 : value < 0)
                gate_add(circuit, case_at(stack, sum, i).when);
        }
        signs[is_positive] = gate_close_or(circuit, opened);
    }
}

// The position of the least member of a domain of integers, or of the greatest.
static uint32_t end_of_range(const Sort *domain, bool is_top) {
    uint32_t end = 0;
    FOR_INDEX (position, sort_size(domain)) {
        if ((sort_member(domain, position) > sort_member(domain, end)) == is_top)
            end = position;
    }
    return end;
}

// overflows[0] is the condition that the sum falls below its range, and overflows[1] that it rises
// above it.
static void record_overflows(LawGrounder *laws, const Constant *constant, const Effect *amounts,
                             uint32_t count, const Lit *overflows) {
    Theory *theory = laws->theory;
    FOR_INDEX (is_upward, 2) {
        Rule rule = {laws->law, constant->first_atom + end_of_range(constant->domain, is_upward),
                     overflows[is_upward], false, LIT_FALSE};
        if (rule.body != LIT_FALSE)
            g_array_append_val(theory->clamps, rule);
    }
    FOR_INDEX (i, count) {
        int64_t amount = value_integer(amounts[i].amount);
        Lit *blame = &theory->overflows[amounts[i].law->index];
        if (amount != 0)
            *blame =
                circuit_or(theory->circuit, *blame,
                           circuit_and(theory->circuit, amounts[i].when, overflows[amount > 0]));
    }
}

static void record_increments(Theory *theory, uint32_t fluent, const GArray *stack,
                              const GArray *addends) {
    FOR_VALUE (Cases, addend, addends) {
        if (value_integer(case_at(stack, addend, 0).value) < 0)
            return;
    }
    FOR_VALUE (Cases, addend, addends) {
        Case first = case_at(stack, addend, 0);
        if (first.value == value_of_integer(0) && addend.count > 1)
            APPEND(theory->increments, Increment, fluent, lit_not(first.when),
                   value_integer(case_at(stack, addend, 1).value));
    }
}

// Adds the rules for the value of the additive constant `index`, whose contributions start at
// `next`. Returns the position after them.
static uint32_t add_sum_rules(LawGrounder *laws, uint32_t index, uint32_t next,
                              bool has_other_rules) {
    Theory *theory = laws->theory;
    const Constant *constant = constant_at(theory->signature, index);
    const GArray *all = laws->contributions;
    GArray *stack = laws->grounder->cases;
    uint32_t first = next;
    g_autoptr(GArray) addends = ARRAY_OF(Cases);
    for (uint32_t end = next; next < all->len && AT(all, Effect, next).atom == index; next = end) {
        while (end < all->len && AT(all, Effect, end).atom == index &&
               AT(all, Effect, end).action == AT(all, Effect, next).action)
            end++;
        Cases addend = contribution_cases(laws, &AT(all, Effect, next), end - next);
        g_array_append_val(addends, addend);
    }
    if (!charge_sum(laws, addends))
        return next;
    // Another rule may give a value when the sum is out of range, and so make the fluent smaller.
    if (constant->family->kind == KIND_ADDITIVE_FLUENT && !has_other_rules)
        record_increments(theory, index, stack, addends);
    Cases results = cases_sum(theory->circuit, stack, addends, INT64_MAX, NULL);
    Lit overflows[2];
    find_signs(theory->circuit, stack, results, overflows);
    if (constant->family->kind == KIND_ADDITIVE_FLUENT) {
        if (!grounder_spend(laws->grounder, (uint64_t)results.count * sort_size(constant->domain)))
            return next;
        results = later_value_cases(laws, constant, results);
    }
    uint32_t opened = gate_open(theory->circuit);
    FOR_INDEX (i, results.count) {
        Case result = case_at(stack, results, i);
        if (!sort_has(constant->domain, result.value))
            continue;
        theory_add_rule(theory, laws->law,
                        constant->first_atom + sort_position(constant->domain, result.value),
                        result.when, false);
        gate_add(theory->circuit, result.when);
    }
    Lit is_outside = lit_not(gate_close_or(theory->circuit, opened));
    FOR_INDEX (is_upward, 2)
        overflows[is_upward] = circuit_and(theory->circuit, overflows[is_upward], is_outside);
    if (next > first)
        record_overflows(laws, constant, &AT(all, Effect, first), next - first, overflows);
    stack->len = 0;
    return next;
}

void ground_sums(LawGrounder *laws) {
    const Signature *signature = laws->theory->signature;
    g_autofree const Law **declared = g_new0(const Law *, signature->families->len + 1);
    FOR_EACH (const Law, law, laws->theory->description->laws) {
        if (law->form == LAW_DECLARED)
            declared[law->family->index] = law;
    }
    g_autofree bool *has_rules = g_new0(bool, constant_count(signature) + 1);
    FOR_ELEMENT (const Rule, rule, laws->theory->rules) {
        if (rule->atom != ATOM_FALSE)
            has_rules[atom_owner(signature, rule->atom)] = true;
    }
    effects_merge(laws->theory->circuit, laws->contributions, 0);
    uint32_t next = 0;
    FOR_INDEX (index, constant_count(signature)) {
        const Family *family = constant_at(signature, index)->family;
        if (!kind_is_additive(family->kind))
            continue;
        laws->law = declared[family->index];
        g_assert(laws->law);
        laws->grounder->subject = family->span;
        next = add_sum_rules(laws, index, next, has_rules[index]);
    }
}
