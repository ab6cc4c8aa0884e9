// Works on the laws as they were written, evaluating their parts in one of the possible states.
#include "run/why.h"

#include "run/why/law_match.h"

enum { MOST_REASONS = 120, DEEPEST_REASON = 40, MOST_VALUES_EXPLAINED = 8 };

typedef struct {
    Pool *pool;
    Stepper *stepper;
    const Signature *signature;
    GArray *reasons;
    GHashTable *explained; // of Ground
} Explainer;

// Where a formula stands in an explanation.
typedef struct {
    const Bindings *bindings;
    bool negated;
    uint32_t depth;
} Scope;

static Scope deeper(Scope scope) {
    return (Scope){scope.bindings, scope.negated, scope.depth + 1};
}

static bool is_full(const Explainer *explainer) {
    return explainer->reasons->len > MOST_REASONS;
}

// Returns whether there is room to explain it further.
static bool add_reason(Explainer *explainer, uint32_t depth, Span place, const char *text) {
    bool fits = explainer->reasons->len < MOST_REASONS;
    Reason reason = {depth, fits ? text : "(more follows; ask 'why' of a part to see it)",
                     fits ? span_as_typed(place) : NO_SPAN};
    if (!is_full(explainer))
        g_array_append_val(explainer->reasons, reason);
    return fits && depth < DEEPEST_REASON;
}

static Value value_of(const Explainer *explainer, const Expr *expr, const Bindings *bindings) {
    return explainer->stepper->evaluate(explainer->stepper, expr, bindings);
}

static bool holds(const Explainer *explainer, const Expr *formula, const Bindings *bindings) {
    return value_of(explainer, formula, bindings) == VALUE_TRUE;
}

static const char *instance_text(const Explainer *explainer, const Expr *expr,
                                 const Bindings *bindings) {
    GString *text = pool_text(explainer->pool);
    expr_print(explainer->signature, expr, bindings, text);
    return text->str;
}

static bool cite(Explainer *explainer, uint32_t depth, const char *words, const Law *law) {
    g_autofree char *text = span_quote(span_as_typed(law->span));
    return add_reason(explainer, depth, law->span,
                      pool_printf(explainer->pool, "%s: %s", words, text));
}

static void explain_formula(Explainer *explainer, const Expr *formula, Scope scope);

static void explain_conjuncts(Explainer *explainer, const GPtrArray *conjuncts, const Match *match,
                              uint32_t depth) {
    FOR_EACH (const Expr, conjunct, conjuncts)
        explain_formula(explainer, conjunct, (Scope){&match->bindings, false, depth});
}

// Quotes a static law that causes the atom, with what makes its body true. Returns whether there is
// one.
static bool explain_cause(Explainer *explainer, Fact atom, bool by_default, uint32_t depth) {
    FOR_EACH (const Law, law, explainer->stepper->description->laws) {
        Match match;
        if (law->timing != TIMING_STATIC || law->defeasible != by_default ||
            !match_law(explainer->pool, explainer->stepper, law, atom, &match) ||
            match_body(&match, 1)->len > 0)
            continue;
        g_autoptr(GPtrArray) body = expr_conjuncts(law->body);
        if (law->implied ? add_reason(explainer, depth, law->span, "by default")
                         : cite(explainer, depth, "by the law", law))
            explain_conjuncts(explainer, body, &match, depth + 1);
        return true;
    }
    return false;
}

// Goes through the laws that could have caused an atom that is false, but for one that was `cited`.
static void explain_absence(Explainer *explainer, Fact atom, const Law *cited, uint32_t depth) {
    FOR_EACH (const Law, law, explainer->stepper->description->laws) {
        Match match;
        if (is_full(explainer))
            return;
        if (law == cited || law->timing == TIMING_ACTION ||
            (law->timing == TIMING_DYNAMIC && law->defeasible) ||
            !match_law(explainer->pool, explainer->stepper, law, atom, &match))
            continue;
        if (law->timing == TIMING_DYNAMIC) {
            cite(explainer, depth, "it takes an event, by the law", law);
            continue;
        }
        const GPtrArray *failing = match_body(&match, MOST_REASONS);
        if (failing->len > 0 && cite(explainer, depth, "this law does not apply", law))
            explain_conjuncts(explainer, failing, &match, depth + 1);
    }
}

// Says why the event that set a fluent was forbidden, in the state before it.
static void recall_judgement(Explainer *explainer, const Origin *origin, uint32_t depth) {
    g_auto(GStrv) lines = g_strsplit(origin->event ? origin->event : "", "\n", -1);
    for (GStrv line = lines; *line && line[1]; line++)
        add_reason(explainer, depth, NO_SPAN,
                   pool_printf(explainer->pool, "%s%s",
                               *line[1] == ' ' ? "" : "in the state before, ", line[1]));
}

// `wanted` is a value that the constant does not have, and whose absence is in question; or
// VALUE_UNDEFINED.
static void explain_constant(Explainer *explainer, Fact atom, Value wanted, uint32_t depth) {
    Stepper *stepper = explainer->stepper;
    bool is_fixed = stepper->is_fixed(stepper, atom.constant);
    bool is_simple = kind_is_simple(atom.constant.family->kind);
    const Origin *origin = is_fixed ? NULL : stepper->origin(stepper, atom.constant);
    Ground *key = POOL_NEW(explainer->pool, Ground);
    *key = atom.constant;
    bool repeated = !g_hash_table_add(explainer->explained, key);
    // A fact that only serves to explain another is stated, and not gone into.
    bool incidental = depth > 0 && (is_fixed || is_simple);
    GString *text = pool_text(explainer->pool);
    ground_print_atom(explainer->signature, atom.constant, atom.value, text);
    g_string_append(text, is_fixed              ? ", in every state"
                          : origin && is_simple ? origin_words(explainer->pool, origin)
                                                : "");
    g_string_append(text, repeated && !incidental ? " (see above)" : "");
    const Law *setter = origin ? origin->law : NULL;
    if (!add_reason(explainer, depth, NO_SPAN, text->str) || repeated || (incidental && is_fixed))
        return;
    bool caused = explain_cause(explainer, atom, false, depth + 1);
    if (!caused && setter && !incidental)
        cite(explainer, depth + 1, "by the law", setter);
    if (origin && is_simple)
        recall_judgement(explainer, origin, depth + 1);
    if (ground_domain(explainer->signature, atom.constant) == explainer->signature->boolean &&
        atom.value == VALUE_FALSE)
        wanted = VALUE_TRUE;
    if (wanted != VALUE_UNDEFINED && !incidental)
        explain_absence(explainer, (Fact){atom.constant, wanted, true}, caused ? NULL : setter,
                        depth + 1);
    if (!caused && wanted == VALUE_UNDEFINED && !is_simple)
        explain_cause(explainer, atom, true, depth + 1);
}

// The constant that a reference names, with its value. Its family is NULL if there is none.
static Fact fact_of(const Explainer *explainer, const Expr *reference, const Bindings *bindings) {
    Value *arguments = POOL_MANY(explainer->pool, Value, reference->count);
    FOR_INDEX (i, reference->count)
        arguments[i] = value_of(explainer, reference->arguments[i], bindings);
    Ground constant = reference->kind == EXPR_CONSTANT
                          ? ground_find(explainer->signature, reference->family, arguments)
                          : ground_named(explainer->signature, arguments[0]);
    return (Fact){constant, value_of(explainer, reference, bindings), true};
}

static void explain_terms(Explainer *explainer, const Expr *expr, Scope scope);

// The formula that a count has something to count, given the body of its outermost variable.
static const Expr *counts_something(Pool *pool, const Expr *body) {
    if (body->kind != EXPR_COUNT)
        return body;
    return expr_exists(pool, body->variable, counts_something(pool, body->arguments[0]),
                       body->span);
}

// Binds the variable to its least value that satisfies `*sought`, and rules that value out of it.
// The stepper is asked, as the sort may be open or too wide to go through.
static bool take_solution(Explainer *explainer, const Variable *variable, const Expr **sought,
                          Bindings *bindings) {
    Pool *pool = explainer->pool;
    Span span = (*sought)->span;
    GPtrArray *variables = pool_list(pool);
    list_add(variables, variable);
    if (!explainer->stepper->solve(explainer->stepper, *sought, variables, bindings))
        return false;
    const Expr *taken = expr_equation(pool, expr_variable(pool, variable, span),
                                      expr_value(pool, bindings->of[variable->slot], span), span);
    *sought = expr_and(pool, *sought, expr_not(pool, taken, span));
    return true;
}

// Explains the body of a quantifier for each value, and that of a count, with its weight, for each
// that is counted.
static void explain_each_value(Explainer *explainer, const Expr *binding, Scope scope) {
    const Expr *body = binding->arguments[0];
    const Variable *variable = binding->variable;
    const Expr *sought = counts_something(explainer->pool, body);
    for (uint32_t i = 0; !is_full(explainer); i++) {
        Bindings bindings = *scope.bindings;
        if (binding->kind != EXPR_COUNT && i < sort_size(variable->sort))
            bindings.of[variable->slot] = sort_member(variable->sort, i);
        else if (binding->kind != EXPR_COUNT ||
                 !take_solution(explainer, variable, &sought, &bindings))
            return;
        bindings.bound |= slot_of(variable);
        if (i == MOST_VALUES_EXPLAINED) {
            add_reason(
                explainer, scope.depth, NO_SPAN,
                pool_printf(explainer->pool, "and so on, for other values of %s", variable->name));
            return;
        }
        Scope inner = {&bindings, scope.negated, scope.depth};
        if (body->kind == EXPR_COUNT)
            explain_each_value(explainer, body, inner);
        else
            explain_formula(explainer, body, inner);
        if (binding->count == 2)
            explain_terms(explainer, binding->arguments[1], inner);
    }
}

static void explain_terms(Explainer *explainer, const Expr *expr, Scope scope) {
    if (expr->kind == EXPR_COUNT) {
        explain_each_value(explainer, expr, (Scope){scope.bindings, false, scope.depth});
        return;
    }
    Fact fact = expr_is_constant(expr) ? fact_of(explainer, expr, scope.bindings) : (Fact){0};
    if (fact.constant.family)
        explain_constant(explainer, fact, VALUE_UNDEFINED, scope.depth);
    FOR_INDEX (i, expr->count)
        explain_terms(explainer, expr->arguments[i], scope);
}

static void explain_atom(Explainer *explainer, const Expr *atom, Scope scope) {
    const Expr *reference = atom->arguments[0];
    Fact fact = fact_of(explainer, reference, scope.bindings);
    if (!fact.constant.family) {
        add_reason(explainer, scope.depth, NO_SPAN,
                   pool_printf(explainer->pool, "%s is outside its sort, and so false",
                               instance_text(explainer, atom, scope.bindings)));
        return;
    }
    Value wanted = value_of(explainer, atom->arguments[1], scope.bindings);
    bool is_absent = wanted != fact.value &&
                     sort_has(ground_domain(explainer->signature, fact.constant), wanted);
    explain_constant(explainer, fact, is_absent ? wanted : VALUE_UNDEFINED, scope.depth);
    // Constants may be nested in its arguments and its value.
    FOR_INDEX (i, reference->count)
        explain_terms(explainer, reference->arguments[i], scope);
    explain_terms(explainer, atom->arguments[1], scope);
}

static void explain_comparison(Explainer *explainer, const Expr *comparison, bool truth,
                               Scope scope) {
    const char *sides[2];
    FOR_INDEX (i, 2) {
        Value value = value_of(explainer, comparison->arguments[i], scope.bindings);
        sides[i] = value == VALUE_UNDEFINED || value_is_error(value)
                       ? "no value"
                       : pool_adopt(explainer->pool,
                                    value_text(explainer->signature->reader.values, value), g_free);
    }
    const char *text = pool_printf(explainer->pool, "%s is %s (%s against %s)",
                                   instance_text(explainer, comparison, scope.bindings),
                                   truth ? "true" : "false", sides[0], sides[1]);
    if (add_reason(explainer, scope.depth, NO_SPAN, text))
        explain_terms(explainer, comparison, deeper(scope));
}

static void explain_witness(Explainer *explainer, const Expr *some, Scope scope) {
    Bindings bindings = *scope.bindings;
    GPtrArray *variables = pool_list(explainer->pool);
    list_add(variables, some->variable);
    explainer->stepper->solve(explainer->stepper, some->arguments[0], variables, &bindings);
    explain_formula(explainer, some->arguments[0], (Scope){&bindings, scope.negated, scope.depth});
}

// States the formula's truth, and shows the parts that decide it.
static void explain_formula(Explainer *explainer, const Expr *formula, Scope scope) {
    if (is_full(explainer))
        return;
    bool truth = holds(explainer, formula, scope.bindings);
    if (!(formula->reads & READS_CONSTANT) && (truth != scope.negated) && scope.depth > 0)
        return;
    if (formula->kind == EXPR_NOT) {
        explain_formula(explainer, formula->arguments[0],
                        (Scope){scope.bindings, !scope.negated, scope.depth});
    } else if (formula->kind == EXPR_ATOM) {
        explain_atom(explainer, formula, scope);
    } else if (formula->kind == EXPR_COMPARISON) {
        explain_comparison(explainer, formula, truth, scope);
    } else if (formula->kind == EXPR_AND || formula->kind == EXPR_IFF) {
        FOR_INDEX (i, formula->count) {
            if (formula->kind == EXPR_IFF ||
                holds(explainer, formula->arguments[i], scope.bindings) == truth)
                explain_formula(explainer, formula->arguments[i], scope);
        }
    } else if (formula->kind == EXPR_EXISTS && truth) {
        explain_witness(explainer, formula, scope);
    } else {
        const Expr *stated = truth ? formula : expr_not(explainer->pool, formula, formula->span);
        if (add_reason(explainer, scope.depth, NO_SPAN,
                       instance_text(explainer, stated, scope.bindings)) &&
            formula->kind == EXPR_EXISTS)
            explain_each_value(explainer, formula, deeper(scope));
    }
}

GArray *why(Pool *pool, Stepper *stepper, const Expr *formula, Test *test) {
    Explainer explainer = {pool, stepper, stepper->description->signature,
                           pool_array(pool, sizeof(Reason)),
                           pool_table(pool, ground_hash, ground_equal)};
    const char *where = stepper->truth(stepper, test) == TRUTH_OPEN
                            ? " in some of the possible states, such as one with"
                        : stepper->state_count(stepper) > 1
                            ? " in every possible state; in one of them"
                            : "";
    bool seen[] = {false, false};
    FOR_INDEX (state, stepper->state_count(stepper)) {
        bool truth = stepper->pick_state(stepper, state, test);
        if (seen[truth])
            continue;
        seen[truth] = true;
        g_hash_table_remove_all(explainer.explained);
        add_reason(&explainer, 0, NO_SPAN,
                   pool_printf(pool, "it is %s%s:", truth ? "true" : "false", where));
        explain_formula(&explainer, formula, (Scope){&(Bindings){0}, false, 0});
    }
    return explainer.reasons;
}
