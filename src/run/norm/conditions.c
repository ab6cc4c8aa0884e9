#include "run/norm/conditions.h"

#include "base/append.h"
#include "run/facts.h"

typedef struct {
    const Expr *formula;
    Finder *prefix; // for it and the conjuncts before it; NULL if the stepper cannot find those
    GPtrArray *definitions; // of Conjunction, for a defined fluent; NULL until they are needed
} Conjunct;

struct Conjunction {
    Pool *pool;
    Stepper *stepper;
    const Law *law; // whose body it is; or NULL
    GPtrArray *variables;
    Slots given;
    GArray *conjuncts;
    bool is_compiled;
};

static Conjunction *conjunction_of(Pool *pool, Stepper *stepper, const Expr *formula,
                                   const GPtrArray *variables, Slots given) {
    Conjunction *conjunction =
        POOL_INIT(pool, Conjunction, .pool = pool, .stepper = stepper, .variables = pool_list(pool),
                  .given = given, .conjuncts = pool_array(pool, sizeof(Conjunct)));
    g_ptr_array_extend(conjunction->variables, (GPtrArray *)variables, NULL, NULL);
    for (; formula->kind == EXPR_EXISTS; formula = formula->arguments[0])
        list_add(conjunction->variables, formula->variable);
    g_autoptr(GPtrArray) conjuncts = expr_conjuncts(formula);
    FOR_EACH (const Expr, conjunct, conjuncts)
        APPEND(conjunction->conjuncts, Conjunct, .formula = conjunct);
    return conjunction;
}

Conjunction *conjunction_new(Pool *pool, Stepper *stepper, const Expr *formula,
                             const GPtrArray *variables) {
    return conjunction_of(pool, stepper, formula, variables, formula->free);
}

static void compile(Conjunction *conjunction) {
    Pool *pool = conjunction->pool;
    const Expr *prefix = expr_truth(pool, true, NO_SPAN);
    FOR_ELEMENT (Conjunct, conjunct, conjunction->conjuncts) {
        prefix = expr_and(pool, prefix, conjunct->formula);
        g_autoptr(GPtrArray) variables = g_ptr_array_new();
        FOR_EACH (const Variable, variable, conjunction->variables) {
            if (prefix->free & slot_of(variable))
                list_add(variables, variable);
        }
        conjunct->prefix = conjunction->stepper->finder_new(conjunction->stepper, prefix, variables,
                                                            conjunction->given & prefix->free);
    }
    conjunction->is_compiled = true;
}

typedef struct {
    const Conjunction *conjunction;
    Truth truth;       // of the prefix
    Bindings solution; // the least one, so that it does not depend on the stepper
} Search;

static void keep_least(const Bindings *bindings, Truth truth, void *context) {
    Search *search = context;
    const Values *values = search->conjunction->stepper->description->signature->reader.values;
    int order = search->truth == truth ? 0 : search->truth == TRUTH_TRUE ? 1 : -1;
    FOR_EACH (const Variable, variable, search->conjunction->variables) {
        if (order == 0 && (bindings->bound & slot_of(variable)))
            order = sort_compare(values, variable->sort, bindings->of[variable->slot],
                                 search->solution.of[variable->slot]);
    }
    if (order >= 0)
        return;
    search->truth = truth;
    search->solution.bound = bindings->bound;
    for (Slots rest = bindings->bound; rest; rest &= rest - 1)
        search->solution.of[__builtin_ctzll(rest)] = bindings->of[__builtin_ctzll(rest)];
}

// The first conjunct that cannot hold with those before it, or else the first that may not; NULL if
// none is found. `bindings` are extended to satisfy those before it.
static Conjunct *first_failure(Conjunction *conjunction, Bindings *bindings, Truth *truth) {
    if (!conjunction->is_compiled)
        compile(conjunction);
    Conjunct *failure = NULL;
    Search search;
    search.conjunction = conjunction;
    FOR_ELEMENT (Conjunct, conjunct, conjunction->conjuncts) {
        if (!conjunct->prefix)
            continue;
        search.truth = TRUTH_FALSE;
        conjunction->stepper->find(conjunction->stepper, conjunct->prefix, bindings, keep_least,
                                   &search);
        if (search.truth == TRUTH_FALSE || (search.truth == TRUTH_OPEN && !failure)) {
            failure = conjunct;
            *truth = search.truth;
        }
        if (search.truth == TRUTH_FALSE)
            break;
        bindings->bound |= search.solution.bound;
        for (Slots rest = search.solution.bound; rest; rest &= rest - 1)
            bindings->of[__builtin_ctzll(rest)] = search.solution.of[__builtin_ctzll(rest)];
    }
    return failure;
}

// A Boolean literal is printed as the fact that holds instead.
static void append_failure(const Conjunction *conjunction, const Expr *formula,
                           const Bindings *bindings, Truth truth, GString *out) {
    Stepper *stepper = conjunction->stepper;
    bool is_negative = formula->kind == EXPR_NOT && expr_true_constant(formula->arguments[0]);
    expr_print(stepper->description->signature, is_negative ? formula->arguments[0] : formula,
               bindings, out);
    append_text(append_text(out, truth == TRUTH_OPEN ? " may be " : " is "),
                is_negative ? "true" : "false");
    if (is_negative || expr_true_constant(formula))
        return;
    Facts facts;
    facts_init(&facts);
    facts_add(&facts, stepper->description->signature, formula, bindings);
    FOR_INDEX (i, facts.count)
        fluent_print(stepper, facts.fluents[i], append_text(out, i ? ", " : ", with "));
}

static GPtrArray *definitions_of(const Conjunction *user, const Family *family) {
    GPtrArray *definitions = pool_list(user->pool);
    FOR_EACH (const Law, law, user->stepper->description->laws) {
        const Expr *head = law->form == LAW_CAUSAL ? expr_true_constant(law->head) : NULL;
        if (!head || head->family != family || law->timing != TIMING_STATIC)
            continue;
        Conjunction *body =
            conjunction_of(user->pool, user->stepper, law->body, law->variables, head->free);
        body->law = law;
        list_add(definitions, body);
    }
    return definitions;
}

static void explain_definitions(const Conjunction *user, Conjunct *conjunct,
                                const Bindings *bindings, GString *out) {
    const Expr *reference = expr_true_constant(conjunct->formula);
    if (!reference || kind_is_simple(reference->family->kind) ||
        (reference->free & ~bindings->bound))
        return;
    Value arguments[MOST_ARGUMENTS];
    Ground fluent =
        plain_constant(user->stepper->description->signature, reference, bindings, arguments);
    if (!conjunct->definitions)
        conjunct->definitions = definitions_of(user, reference->family);
    size_t previous = out->len;
    FOR_EACH (Conjunction, body, conjunct->definitions) {
        Bindings own;
        Truth truth = TRUTH_FALSE;
        const Conjunct *failure =
            fluent.family &&
                    law_bind_head(user->stepper->description->signature, body->law, fluent, &own)
                ? first_failure(body, &own, &truth)
                : NULL;
        if (!failure)
            continue;
        size_t start = out->len;
        append_failure(body, failure->formula, &own, truth, append_text(out, "\n  "));
        // Laws often start with the same condition.
        if (out->len - start == start - previous &&
            memcmp(out->str + previous, out->str + start, start - previous) == 0)
            g_string_truncate(out, start);
        else
            previous = start;
    }
}

// A prefix may lack a guard that a later conjunct gives, so an error in one is not the user's.
void conjunction_explain(Conjunction *conjunction, const Bindings *given, GString *out) {
    Stepper *stepper = conjunction->stepper;
    Diagnostics *diagnostics = stepper->description->signature->reader.diagnostics;
    Diagnostics suspended = diagnostics_suspend(diagnostics);
    bool has_failed = stepper->has_failed;
    Bindings bindings = *given;
    Truth truth = TRUTH_FALSE;
    Conjunct *failure = first_failure(conjunction, &bindings, &truth);
    if (failure) {
        append_failure(conjunction, failure->formula, &bindings, truth, append_text(out, ", as "));
        explain_definitions(conjunction, failure, &bindings, out);
    }
    stepper->has_failed = has_failed;
    diagnostics_resume(diagnostics, &suspended);
}
