// The rules that no law spells out.
#include "theory/ground/laws.h"

#include "front/resolve.h"

// An attribute is `none` exactly when its action does not occur, and otherwise free.
static void add_attribute_rules(LawGrounder *work, uint32_t index) {
    Theory *theory = work->theory;
    const Constant *attribute = constant_at(theory->signature, index);
    Lit occurs =
        theory_atom(theory, constant_at(theory->signature, attribute->action)->first_atom + 1, 0);
    uint32_t none = attribute->first_atom + constant_null(theory->signature, index);
    FOR_INDEX (position, sort_size(attribute->domain)) {
        uint32_t atom = attribute->first_atom + position;
        theory_add_rule(theory, work->law, atom, lit_flip(occurs, atom == none), atom != none);
    }
    theory_add_rule(theory, work->law, ATOM_FALSE,
                    circuit_and(theory->circuit, occurs, theory_atom(theory, none, 0)), false);
}

void ground_declared(LawGrounder *work) {
    Theory *theory = work->theory;
    const Family *family = work->law->family;
    FOR_INDEX (i, family->constants->len) {
        uint32_t index = indices_at(family->constants, i);
        const Constant *constant = constant_at(theory->signature, index);
        if (family->kind == KIND_ATTRIBUTE)
            add_attribute_rules(work, index);
        FOR_INDEX (position, sort_size(constant->domain)) {
            uint32_t atom = constant->first_atom + position;
            if (sort_size(constant->domain) == 1 || family->kind == KIND_EXOGENOUS_ACTION ||
                (family->false_by_default && position == 0))
                theory_add_rule(theory, work->law, atom, LIT_TRUE, true);
            else if (family->kind == KIND_INERTIAL_FLUENT)
                theory_add_rule(theory, work->law, atom, theory_atom(theory, atom, 0), true);
        }
    }
}

void ground_knowledge(LawGrounder *work) {
    const GArray *constants = work->law->family->constants;
    FOR_INDEX (i, constants->len) {
        const Constant *constant = constant_at(work->theory->signature, indices_at(constants, i));
        bool derived = g_hash_table_contains(work->law->facts, GSIZE_TO_POINTER(constant->name));
        theory_add_rule(work->theory, work->law, constant->first_atom + derived, LIT_TRUE,
                        !derived);
    }
}

// By constant. The caller frees it.
static bool *find_excepted(const Signature *signature, const Law *law) {
    bool *excepted = g_new0(bool, constant_count(signature) + 1);
    Bindings bindings = {0};
    FOR_EACH (const Expr, pattern, law->exceptions) {
        g_autoptr(GArray) candidates = pattern_candidates(signature, pattern, &bindings);
        FOR_INDEX (i, candidates->len) {
            uint32_t index = indices_at(candidates, i);
            excepted[index] |=
                expr_match(signature, pattern, constant_at(signature, index)->name, &bindings);
            bindings.bound = 0;
        }
    }
    return excepted;
}

// The excepted actions together count as one.
void ground_noconcurrency(LawGrounder *work) {
    Theory *theory = work->theory;
    const Signature *signature = theory->signature;
    Circuit *circuit = theory->circuit;
    g_autofree bool *excepted = find_excepted(signature, work->law);
    work->grounder->effort += 4 * (uint64_t)constant_count(signature);
    g_autoptr(GArray) none_excepted = indices_new();
    uint32_t opened = gate_open(circuit);
    FOR_INDEX (index, constant_count(signature)) {
        const Constant *constant = constant_at(signature, index);
        if (!kind_is_proper_action(constant->family->kind) ||
            (constant->domain != signature->boolean && !work->law->counts_valued_actions))
            continue;
        uint32_t rest = constant_null(signature, index);
        Lit rests =
            rest == NO_INDEX ? LIT_FALSE : theory_atom(theory, constant->first_atom + rest, 0);
        if (excepted[index])
            indices_add(none_excepted, rests);
        else
            gate_add(circuit, lit_not(rests));
    }
    gate_add(circuit, lit_not(circuit_all(circuit, none_excepted)));
    Lit concurrent = lit_not(gate_close_at_most_one(circuit, opened));
    Lit applies = ground_checked(
        work->grounder, expr_for_some(work->grounder->pool, work->law->variables, work->law->body));
    if (applies != NO_LIT)
        theory_add_rule(theory, work->law, ATOM_FALSE, circuit_and(circuit, concurrent, applies),
                        false);
}

// What one action gives one constant: an amount, or nothing. Two different amounts rule the step
// out.
static Cases contribution_cases(LawGrounder *work, const Effect *amounts, uint32_t count) {
    Circuit *circuit = work->theory->circuit;
    GArray *stack = work->grounder->cases;
    uint32_t first = stack->len;
    uint32_t opened = gate_open(circuit);
    FOR_INDEX (i, count)
        gate_add(circuit, amounts[i].when);
    theory_add_rule(work->theory, amounts[count - 1].law, ATOM_FALSE,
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

static bool affordable(LawGrounder *work, const GArray *addends) {
    const GArray *stack = work->grounder->cases;
    double spread = 1;
    double tuples = 1;
    double reach = 0;
    FOR_INDEX (i, addends->len) {
        Cases addend = AT(addends, Cases, i);
        double low = (double)value_integer(case_at(stack, addend, 0).value);
        double high = (double)value_integer(case_at(stack, addend, addend.count - 1).value);
        spread += high - low;
        tuples *= addend.count;
        reach += MAX(high, -low);
    }
    if (reach > (double)work->theory->limits->of[LIMIT_INTEGER]) {
        report_arithmetic_error(work->theory->diagnostics, work->theory->limits, work->law->span,
                                VALUE_OVERFLOW);
        return false;
    }
    return grounder_spend(work->grounder, (uint64_t)MIN(MIN(spread * spread, 4 * tuples), 1e18));
}

static Cases earlier_value_cases(LawGrounder *work, const Constant *constant) {
    Theory *theory = work->theory;
    GArray *stack = work->grounder->cases;
    uint32_t first = stack->len;
    FOR_INDEX (position, sort_size(constant->domain))
        cases_push(stack, sort_member(constant->domain, position),
                   theory_atom(theory, constant->first_atom + position, 0));
    return cases_merge(theory->circuit, NULL, stack, cases_from(stack, first));
}

// With "at least v" as "none of the smaller values", a lower bound passes from step to step by
// propagation alone.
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
    return cases_sum(circuit, stack, addends, INT64_MAX);
}

static Cases later_value_cases(LawGrounder *work, const Constant *constant, Cases change) {
    Circuit *circuit = work->theory->circuit;
    GArray *stack = work->grounder->cases;
    Cases earlier = earlier_value_cases(work, constant);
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

// When a sum is negative, and when it is positive.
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

// `overflows` say when the sum leaves the range downward, and when upward.
static void record_overflows(LawGrounder *work, const Constant *constant, const Effect *amounts,
                             uint32_t count, const Lit *overflows) {
    Theory *theory = work->theory;
    FOR_INDEX (is_upward, 2) {
        Rule rule = {work->law, constant->first_atom + end_of_range(constant->domain, is_upward),
                     overflows[is_upward], false};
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

// Returns the position of the first contribution to a later constant.
static uint32_t add_sum_rules(LawGrounder *work, uint32_t index, uint32_t next) {
    Theory *theory = work->theory;
    const Constant *constant = constant_at(theory->signature, index);
    const GArray *all = work->contributions;
    GArray *stack = work->grounder->cases;
    uint32_t first = next;
    g_autoptr(GArray) addends = ARRAY_OF(Cases);
    for (uint32_t end = next; next < all->len && AT(all, Effect, next).atom == index; next = end) {
        while (end < all->len && AT(all, Effect, end).atom == index &&
               AT(all, Effect, end).action == AT(all, Effect, next).action)
            end++;
        Cases addend = contribution_cases(work, &AT(all, Effect, next), end - next);
        g_array_append_val(addends, addend);
    }
    if (!affordable(work, addends))
        return next;
    Cases results = cases_sum(theory->circuit, stack, addends, INT64_MAX);
    Lit overflows[2];
    find_signs(theory->circuit, stack, results, overflows);
    if (constant->family->kind == KIND_ADDITIVE_FLUENT) {
        if (!grounder_spend(work->grounder, (uint64_t)results.count * sort_size(constant->domain)))
            return next;
        results = later_value_cases(work, constant, results);
    }
    uint32_t opened = gate_open(theory->circuit);
    FOR_INDEX (i, results.count) {
        Case result = case_at(stack, results, i);
        if (!sort_has(constant->domain, result.value))
            continue;
        theory_add_rule(theory, work->law,
                        constant->first_atom + sort_position(constant->domain, result.value),
                        result.when, false);
        gate_add(theory->circuit, result.when);
    }
    Lit is_outside = lit_not(gate_close_or(theory->circuit, opened));
    FOR_INDEX (is_upward, 2)
        overflows[is_upward] = circuit_and(theory->circuit, overflows[is_upward], is_outside);
    if (next > first)
        record_overflows(work, constant, &AT(all, Effect, first), next - first, overflows);
    stack->len = 0;
    return next;
}

void ground_sums(LawGrounder *work) {
    const Signature *signature = work->theory->signature;
    g_autofree const Law **declared = g_new0(const Law *, signature->families->len + 1);
    FOR_EACH (const Law, law, work->theory->description->laws) {
        if (law->form == LAW_DECLARED)
            declared[law->family->index] = law;
    }
    effects_merge(work->theory->circuit, work->contributions, 0);
    uint32_t next = 0;
    FOR_INDEX (index, constant_count(signature)) {
        const Family *family = constant_at(signature, index)->family;
        if (!kind_is_additive(family->kind))
            continue;
        work->law = declared[family->index];
        work->grounder->subject = family->span;
        next = add_sum_rules(work, index, next);
    }
}
