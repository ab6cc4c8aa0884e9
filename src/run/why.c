// Works on the laws as they were written, with the grounder reading each constant from the state.
#include "run/why.h"

#include "run/law_match.h"

enum { MOST_REASONS = 120, DEEPEST_REASON = 40, MOST_VALUES_EXPLAINED = 8 };

typedef struct {
    Pool *pool;
    const States *states;
    const Origin *origins;
    const Signature *signature;
    const Trace *state;
    Grounder *grounder;
    GArray *reasons;
    bool *explained; // by atom
} Detective;

static bool add_reason(Detective *detective, uint32_t depth, Span place, const char *text) {
    uint32_t count = detective->reasons->len;
    Reason reason = {depth,
                     count < MOST_REASONS ? text : "(more follows; ask 'why' of a part to see it)",
                     count < MOST_REASONS ? span_as_typed(place) : NO_SPAN};
    if (count <= MOST_REASONS)
        g_array_append_val(detective->reasons, reason);
    return count < MOST_REASONS && depth < DEEPEST_REASON;
}

static const char *owned(const Detective *detective, char *text) {
    return pool_adopt(detective->pool, text, g_free);
}

static const char *instance_text(const Detective *detective, const Expr *expr) {
    GString *text = g_string_new(NULL);
    expr_print(detective->signature, expr, &detective->grounder->bindings, text);
    return owned(detective, g_string_free(text, FALSE));
}

static void explain_formula(Detective *detective, const Expr *formula, bool negated,
                            uint32_t depth);

static void explain_conjuncts(Detective *detective, const GPtrArray *conjuncts, uint32_t depth) {
    Bindings bindings = detective->grounder->bindings;
    FOR_EACH (const Expr, conjunct, conjuncts) {
        detective->grounder->bindings = bindings;
        explain_formula(detective, conjunct, false, depth);
    }
}

static const char *law_text(const Detective *detective, const Law *law) {
    return owned(detective, span_quote(span_as_typed(law->span)));
}

// Quotes a static law that causes the atom, with what makes its body true. Returns whether there is
// one.
static bool explain_cause(Detective *detective, uint32_t atom, bool by_default, uint32_t depth) {
    FOR_EACH (const Law, law, detective->states->system->theory->description->laws) {
        Match match;
        if (law->timing != TIMING_STATIC || law->defeasible != by_default ||
            !match_law(detective->pool, detective->grounder, law, atom, &match) ||
            match_body(&match, 1)->len > 0)
            continue;
        GPtrArray *body = pool_list(detective->pool);
        expr_add_conjuncts(law->body, body);
        const char *text =
            law->implied ? "by default"
                         : pool_printf(detective->pool, "by the law: %s", law_text(detective, law));
        if (add_reason(detective, depth, law->span, text))
            explain_conjuncts(detective, body, depth + 1);
        return true;
    }
    return false;
}

// Goes through the laws that could have caused an atom that is false, but for one that was `cited`.
static void explain_absence(Detective *detective, uint32_t atom, const Law *cited, uint32_t depth) {
    FOR_EACH (const Law, law, detective->states->system->theory->description->laws) {
        Match match;
        if (detective->reasons->len > MOST_REASONS)
            return;
        if (law == cited || law->timing == TIMING_ACTION ||
            (law->timing == TIMING_DYNAMIC && law->defeasible) ||
            !match_law(detective->pool, detective->grounder, law, atom, &match))
            continue;
        const GPtrArray *failing =
            law->timing == TIMING_STATIC ? match_body(&match, MOST_REASONS) : NULL;
        if (failing && failing->len == 0)
            continue;
        const char *text =
            pool_printf(detective->pool, "%s: %s",
                        failing ? "this law does not apply" : "it takes an event, by the law",
                        law_text(detective, law));
        if (add_reason(detective, depth, law->span, text) && failing)
            explain_conjuncts(detective, failing, depth + 1);
    }
}

const char *origin_words(Pool *pool, const Origin *origin) {
    return origin->event
               ? pool_printf(pool, ", %s at time %" G_GINT64_FORMAT " by %s",
                             origin->is_open ? "left open" : "set", origin->time, origin->event)
               : ", from the start";
}

static const char *origin_text(const Detective *detective, uint32_t constant) {
    const System *system = detective->states->system;
    uint32_t variable =
        system_variable_of(system, constant_at(detective->signature, constant)->first_atom);
    if (system->theory->fixed[constant] != NO_INDEX)
        return ", in every state";
    if (variable == NO_INDEX || !kind_is_simple(constant_kind(detective->signature, constant)))
        return "";
    return origin_words(detective->pool, &detective->origins[variable]);
}

// `wanted` is a position that the constant does not have, and whose absence is in question; or
// NO_INDEX.
static void explain_constant(Detective *detective, uint32_t index, uint32_t wanted,
                             uint32_t depth) {
    const System *system = detective->states->system;
    const Constant *constant = constant_at(detective->signature, index);
    uint32_t atom = constant->first_atom + detective->state->positions[index];
    bool repeated = detective->explained[atom];
    bool incidental = depth > 0 && (system->theory->fixed[index] != NO_INDEX ||
                                    kind_is_simple(constant->family->kind));
    const char *text = pool_printf(
        detective->pool, "%s%s%s", owned(detective, atom_text(detective->signature, atom)),
        origin_text(detective, index), repeated && !incidental ? " (see above)" : "");
    detective->explained[atom] = true;
    if (!add_reason(detective, depth, NO_SPAN, text) || repeated ||
        (incidental && system->theory->fixed[index] != NO_INDEX))
        return;
    uint32_t variable = system_variable_of(system, atom);
    const Law *setter = variable == NO_INDEX ? NULL : detective->origins[variable].law;
    bool caused = explain_cause(detective, atom, false, depth + 1);
    if (!caused && setter && !incidental)
        add_reason(detective, depth + 1, setter->span,
                   pool_printf(detective->pool, "by the law: %s", law_text(detective, setter)));
    if (constant->domain == detective->signature->boolean && atom == constant->first_atom)
        wanted = 1;
    if (wanted != NO_INDEX && !incidental)
        explain_absence(detective, constant->first_atom + wanted, caused ? NULL : setter,
                        depth + 1);
    if (!caused && wanted == NO_INDEX && !kind_is_simple(constant->family->kind))
        explain_cause(detective, atom, true, depth + 1);
}

static Value value_of(Detective *detective, const Expr *term, bool as_name) {
    Cases cases = (as_name ? ground_reference : ground_term)(detective->grounder, term);
    detective->grounder->cases->len = cases.first;
    return cases.count == 1 ? case_at(detective->grounder->cases, cases, 0).value : VALUE_UNDEFINED;
}

// Explains the body of a quantifier for each value, and that of a count for each that is counted.
static void explain_each_value(Detective *detective, const Expr *binding, bool negated,
                               uint32_t depth) {
    Grounder *grounder = detective->grounder;
    const Expr *body = binding->arguments[0];
    const Sort *sort = binding->variable->sort;
    Bindings bindings = grounder->bindings;
    bindings.bound |= slot_of(binding->variable);
    uint32_t explained = 0;
    for (uint32_t i = 0; i < sort_size(sort) && detective->reasons->len <= MOST_REASONS; i++) {
        bindings.of[binding->variable->slot] = sort_member(sort, i);
        grounder->bindings = bindings;
        if (body->kind == EXPR_COUNT) {
            explain_each_value(detective, body, negated, depth);
        } else if (binding->kind != EXPR_COUNT || holds_in_state(detective->grounder, body)) {
            if (explained++ == MOST_VALUES_EXPLAINED) {
                add_reason(detective, depth, NO_SPAN,
                           pool_printf(detective->pool, "and so on, for other values of %s",
                                       binding->variable->name));
                return;
            }
            explain_formula(detective, body, negated, depth);
        }
    }
}

static void explain_terms(Detective *detective, const Expr *expr, uint32_t depth) {
    if (expr->kind == EXPR_COUNT) {
        explain_each_value(detective, expr, false, depth);
        return;
    }
    Bindings bindings = detective->grounder->bindings;
    uint32_t index = expr_is_constant(expr)
                         ? constant_named(detective->signature, value_of(detective, expr, true))
                         : NO_INDEX;
    if (index != NO_INDEX)
        explain_constant(detective, index, NO_INDEX, depth);
    FOR_INDEX (i, expr->count) {
        detective->grounder->bindings = bindings;
        explain_terms(detective, expr->arguments[i], depth);
    }
}

static void explain_atom(Detective *detective, const Expr *atom, uint32_t depth) {
    Bindings bindings = detective->grounder->bindings;
    const Expr *reference = atom->arguments[0];
    uint32_t index =
        constant_named(detective->signature, value_of(detective, atom->arguments[0], true));
    if (index == NO_INDEX) {
        add_reason(detective, depth, NO_SPAN,
                   pool_printf(detective->pool, "%s is outside its sort, and so false",
                               instance_text(detective, atom)));
        return;
    }
    uint32_t wanted = sort_position(constant_at(detective->signature, index)->domain,
                                    value_of(detective, atom->arguments[1], false));
    explain_constant(detective, index,
                     wanted == detective->state->positions[index] ? NO_INDEX : wanted, depth);
    // Constants may be nested in its arguments and its value.
    FOR_INDEX (i, reference->count + 1) {
        detective->grounder->bindings = bindings;
        explain_terms(detective,
                      i < reference->count ? reference->arguments[i] : atom->arguments[1], depth);
    }
}

static void explain_comparison(Detective *detective, const Expr *comparison, bool truth,
                               uint32_t depth) {
    const char *sides[2];
    FOR_INDEX (i, 2) {
        Value value = value_of(detective, comparison->arguments[i], false);
        sides[i] = value == VALUE_UNDEFINED || value_is_error(value)
                       ? "no value"
                       : owned(detective, value_text(detective->signature->reader.values, value));
    }
    const char *text = pool_printf(detective->pool, "%s is %s (%s against %s)",
                                   instance_text(detective, comparison), truth ? "true" : "false",
                                   sides[0], sides[1]);
    if (add_reason(detective, depth, NO_SPAN, text))
        explain_terms(detective, comparison, depth + 1);
}

// States the formula's truth, and shows the parts that decide it.
static void explain_formula(Detective *detective, const Expr *formula, bool negated,
                            uint32_t depth) {
    if (detective->reasons->len > MOST_REASONS)
        return;
    Grounder *grounder = detective->grounder;
    bool truth = holds_in_state(detective->grounder, formula);
    Bindings bindings = grounder->bindings;
    if (!(formula->reads & READS_CONSTANT) && (truth != negated) && depth > 0)
        return;
    if (formula->kind == EXPR_NOT) {
        explain_formula(detective, formula->arguments[0], !negated, depth);
    } else if (formula->kind == EXPR_ATOM) {
        explain_atom(detective, formula, depth);
    } else if (formula->kind == EXPR_COMPARISON) {
        explain_comparison(detective, formula, truth, depth);
    } else if (formula->kind == EXPR_AND || formula->kind == EXPR_IFF) {
        FOR_INDEX (i, formula->count) {
            grounder->bindings = bindings;
            if (formula->kind == EXPR_IFF ||
                holds_in_state(detective->grounder, formula->arguments[i]) == truth)
                explain_formula(detective, formula->arguments[i], negated, depth);
        }
    } else if (formula->kind == EXPR_EXISTS && truth) {
        Binder binder = binder_start(grounder, formula->variable, NULL);
        while (binder_next(grounder, &binder) &&
               !holds_in_state(detective->grounder, formula->arguments[0])) {
        }
        explain_formula(detective, formula->arguments[0], negated, depth);
    } else {
        const Expr *stated = truth ? formula : expr_not(detective->pool, formula, formula->span);
        if (add_reason(detective, depth, NO_SPAN, instance_text(detective, stated)) &&
            formula->kind == EXPR_EXISTS)
            explain_each_value(detective, formula, negated, depth + 1);
    }
}

static uint32_t state_position(const void *state, uint32_t constant, uint32_t step) {
    (void)step;
    return ((const Trace *)state)->positions[constant];
}

GArray *why(Pool *pool, States *states, const Origin *origins, const Condition *condition,
            Lit lit) {
    const Theory *theory = states->system->theory;
    Detective detective = {.pool = pool,
                           .states = states,
                           .origins = origins,
                           .signature = theory->signature,
                           .grounder = grounder_new(pool, theory),
                           .reasons = pool_array(pool, sizeof(Reason))};
    bool is_open = states_truth(states, lit) == TRUTH_OPEN;
    bool seen[] = {false, false};
    FOR_INDEX (row, states->row_count) {
        bool truth = states_satisfy(states, row, lit);
        if (seen[truth])
            continue;
        seen[truth] = true;
        detective.state = detective.grounder->oracle_context = states_trace(states, row, pool);
        detective.grounder->oracle = state_position;
        detective.grounder->bindings.bound = 0;
        detective.explained = POOL_MANY(pool, bool, atom_count(theory->signature));
        const char *where = is_open ? " in some of the possible states, such as one with"
                            : states->row_count > 1 ? " in every possible state; in one of them"
                                                    : "";
        add_reason(&detective, 0, NO_SPAN,
                   pool_printf(pool, "it is %s%s:", truth ? "true" : "false", where));
        explain_formula(&detective, expr_for_all(pool, condition->variables, condition->formula),
                        false, 0);
    }
    return detective.reasons;
}
