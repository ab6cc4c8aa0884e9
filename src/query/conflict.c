// Deletion-based: each suspect is let go if the rest still conflict. Conditions are tried first,
// with every law in force, so that a fault in the laws is not blamed on a query that reveals it.
#include "query/conflict.h"

#include "query/paths.h"
#include "query/switches.h"

enum { EXPLAINING_WORK = 40000000, MOST_NAMED_VALUES = 4 };

typedef struct {
    CulpritKind kind;
    Span span;
    const char *text;
    uint32_t constant;
    Lit guard;
    bool cleared;
} Suspect;

typedef struct {
    Pool *pool;
    const Theory *theory;
    Sat *sat;
    GArray *suspects;
    uint32_t *of_law, *of_constant; // a suspect's position, plus one
    Lit *demands; // by atom: the switch for "it holds only if caused"; false if there is none
    Work work;
} Inquest;

static uint32_t add_suspect(Inquest *inquest, Suspect suspect) {
    suspect.guard = sat_variable(inquest->sat);
    g_array_append_val(inquest->suspects, suspect);
    return inquest->suspects->len;
}

static Lit law_switch(void *context, const Rule *rule, uint32_t step) {
    Inquest *inquest = context;
    const GPtrArray *laws = inquest->theory->description->laws;
    uint32_t first = rule->law->index;
    (void)step;
    while (first > 0 && memcmp(&((const Law *)laws->pdata[first - 1])->span, &rule->law->span,
                               sizeof(Span)) == 0)
        first--;
    if (!inquest->of_law[first]) {
        const Law *law = rule->law;
        const char *text = pool_adopt(inquest->pool, span_quote(span_as_typed(law->span)), g_free);
        if (law->form == LAW_DECLARED)
            text = pool_printf(inquest->pool, "%s :: %s", text, kind_name(law->family->kind));
        inquest->of_law[first] =
            add_suspect(inquest, (Suspect){.kind = CULPRIT_LAW, .span = law->span, .text = text});
    }
    return AT(inquest->suspects, Suspect, inquest->of_law[first] - 1).guard;
}

static Lit cause_switch(void *context, uint32_t atom, uint32_t step) {
    Inquest *inquest = context;
    const Signature *signature = inquest->theory->signature;
    uint32_t constant = atom_owner(signature, atom);
    (void)step;
    if (!inquest->of_constant[constant])
        inquest->of_constant[constant] =
            add_suspect(inquest, (Suspect){.kind = CULPRIT_NO_CAUSE,
                                           .span = constant_at(signature, constant)->family->span,
                                           .constant = constant});
    if (!inquest->demands[atom])
        inquest->demands[atom] = sat_variable(inquest->sat);
    return inquest->demands[atom];
}

// Assumes what is still suspected. A constant's demands for a cause are one suspect, but for
// `spared`.
static Outcome solve(Inquest *inquest, uint32_t spared) {
    const Signature *signature = inquest->theory->signature;
    FOR_INDEX (i, inquest->suspects->len) {
        const Suspect *suspect = &AT(inquest->suspects, Suspect, i);
        if (suspect->cleared)
            continue;
        const Constant *constant = suspect->kind == CULPRIT_NO_CAUSE && spared != NO_INDEX
                                       ? constant_at(signature, suspect->constant)
                                       : NULL;
        if (!constant)
            sat_assume(inquest->sat, suspect->guard);
        FOR_INDEX (position, constant ? sort_size(constant->domain) : 0) {
            uint32_t atom = constant->first_atom + position;
            if (atom != spared && inquest->demands[atom])
                sat_assume(inquest->sat, inquest->demands[atom]);
        }
    }
    return sat_solve(inquest->sat, &inquest->work);
}

static void clear_uninvolved(Inquest *inquest, bool only_premises) {
    FOR_INDEX (i, inquest->suspects->len) {
        Suspect *suspect = &AT(inquest->suspects, Suspect, i);
        if (!suspect->cleared && (!only_premises || suspect->kind == CULPRIT_PREMISE))
            suspect->cleared = !sat_failed(inquest->sat, suspect->guard);
    }
}

static void try_clearing(Inquest *inquest, CulpritKind kind) {
    for (uint32_t i = inquest->suspects->len; i-- > 0;) {
        Suspect *suspect = &AT(inquest->suspects, Suspect, i);
        if (suspect->kind != kind || suspect->cleared)
            continue;
        suspect->cleared = true;
        if (solve(inquest, NO_INDEX) == OUTCOME_NONE)
            clear_uninvolved(inquest, kind == CULPRIT_PREMISE);
        else
            suspect->cleared = false;
    }
}

// Names the values that lack a cause, or the constant if that is every one.
static const char *describe_lack(Inquest *inquest, uint32_t index, uint32_t length) {
    const Signature *signature = inquest->theory->signature;
    const Constant *constant = constant_at(signature, index);
    g_autoptr(GString) lacking = g_string_new(NULL);
    uint32_t count = 0;
    FOR_INDEX (position, sort_size(constant->domain)) {
        uint32_t atom = constant->first_atom + position;
        if (!inquest->demands[atom] || solve(inquest, atom) == OUTCOME_NONE) {
            inquest->demands[atom] = LIT_FALSE;
            continue;
        }
        g_string_append(lacking, count++ ? " or " : "");
        if (count <= MOST_NAMED_VALUES)
            atom_print(signature, atom, lacking);
    }
    g_autofree char *name = constant_text(signature, index);
    const char *missing = "default";
    if (constant->family->kind == KIND_SIMPLE_FLUENT && length > 0)
        missing = "inertial";
    else if (constant->family->kind == KIND_ACTION || constant->family->kind == KIND_RIGID)
        missing = "exogenous' or 'default";
    if (count == sort_size(constant->domain) && kind_is_additive(constant->family->kind))
        return pool_printf(inquest->pool,
                           "nothing causes a value for %s, as its sum falls outside its domain",
                           name);
    if (count == sort_size(constant->domain))
        return pool_printf(inquest->pool, "nothing causes a value for %s (is '%s' missing?)", name,
                           missing);
    if (count > MOST_NAMED_VALUES)
        return pool_printf(inquest->pool, "nothing causes a value for %s that would do", name);
    return pool_printf(inquest->pool, "nothing causes %s here", lacking->str);
}

static const Conflict *conclude(Inquest *inquest, uint32_t length) {
    Conflict *conflict = POOL_NEW(inquest->pool, Conflict);
    *conflict =
        (Conflict){length, pool_array(inquest->pool, sizeof(Culprit)), !inquest->work.stopped};
    for (CulpritKind kind = CULPRIT_PREMISE; kind <= CULPRIT_NO_CAUSE; kind++) {
        FOR_INDEX (i, inquest->suspects->len) {
            Suspect suspect = AT(inquest->suspects, Suspect, i);
            if (suspect.cleared || suspect.kind != kind)
                continue;
            Culprit culprit = {kind, span_as_typed(suspect.span),
                               kind == CULPRIT_NO_CAUSE
                                   ? describe_lack(inquest, suspect.constant, length)
                                   : suspect.text};
            g_array_append_val(conflict->culprits, culprit);
        }
    }
    return conflict;
}

const Conflict *conflict_find(Pool *pool, Model *model, uint32_t length, const GArray *premises,
                              const bool *named) {
    const Theory *theory = model_unfolded(model);
    const Signature *signature = theory->signature;
    if ((length + 1) * (int64_t)(theory->rules->len + atom_count(signature)) >
        theory->diagnostics->limits.of[LIMIT_GATES])
        return NULL;
    g_autoptr(Pool) scratch = pool_new();
    Laid *laid = laid_new(scratch, theory, model->settings.solver, length);
    Inquest inquest = {pool,
                       theory,
                       laid->encoder->sat,
                       pool_array(scratch, sizeof(Suspect)),
                       POOL_MANY(scratch, uint32_t, theory->description->laws->len),
                       POOL_MANY(scratch, uint32_t, constant_count(signature)),
                       POOL_MANY(scratch, Lit, atom_count(signature)),
                       UNLIMITED_WORK};
    FOR_INDEX (i, premises->len) {
        Premise premise = AT(premises, Premise, i);
        add_suspect(&inquest,
                    (Suspect){.kind = CULPRIT_PREMISE, .span = premise.span, .text = premise.text});
        encoder_require(laid->encoder, AT(inquest.suspects, Suspect, i).guard, premise.lit);
    }
    laid_add_rules(laid, length, &(Switches){law_switch, cause_switch, &inquest, named});
    FOR_INDEX (atom, atom_count(signature)) {
        if (inquest.demands[atom])
            SAT_CLAUSE(inquest.sat,
                       lit_not(AT(inquest.suspects, Suspect,
                                  inquest.of_constant[atom_owner(signature, atom)] - 1)
                                   .guard),
                       inquest.demands[atom]);
    }
    inquest.work.allowance = EXPLAINING_WORK;
    if (solve(&inquest, NO_INDEX) != OUTCOME_NONE)
        return NULL;
    clear_uninvolved(&inquest, true);
    try_clearing(&inquest, CULPRIT_PREMISE);
    bool premises_minimal = !inquest.work.stopped;
    inquest.work = (Work){.allowance = EXPLAINING_WORK};
    if (solve(&inquest, NO_INDEX) != OUTCOME_NONE)
        return NULL;
    clear_uninvolved(&inquest, false);
    try_clearing(&inquest, CULPRIT_NO_CAUSE);
    try_clearing(&inquest, CULPRIT_LAW);
    inquest.work.stopped |= !premises_minimal;
    return conclude(&inquest, length);
}

static void add_premise(GArray *premises, Grounder *grounder, const Expr *formula, Span span) {
    span = span_as_typed(span);
    grounder_restart(grounder, span);
    Premise premise = {span, pool_adopt(grounder->pool, span_quote(span), g_free),
                       ground_checked(grounder, formula)};
    if (premise.lit != NO_LIT)
        g_array_append_val(premises, premise);
}

static uint64_t line_of(Span span) {
    return span_position(span_as_typed(span)).line;
}

// A condition that runs over several lines is blamed line by line.
void premises_add(GArray *premises, Grounder *grounder, const Condition *condition) {
    Pool *pool = grounder->pool;
    GPtrArray *conjuncts = pool_list(pool);
    expr_add_conjuncts(condition->formula, conjuncts);
    bool one_line = true;
    FOR_EACH (const Expr, conjunct, conjuncts)
        one_line &= line_of(conjunct->span) == line_of(condition->span);
    if (one_line)
        add_premise(premises, grounder,
                    expr_for_all(pool, condition->variables, condition->formula), condition->span);
    for (uint32_t next = 0; !one_line && next < conjuncts->len;) {
        GPtrArray *line = pool_list(pool);
        Span span = span_as_typed(((const Expr *)conjuncts->pdata[next])->span);
        for (; next < conjuncts->len &&
               line_of(((const Expr *)conjuncts->pdata[next])->span) == line_of(span);
             next++) {
            list_add(line, conjuncts->pdata[next]);
            span.end =
                MAX(span.end, span_as_typed(((const Expr *)conjuncts->pdata[next])->span).end);
        }
        span.start = MAX(span_position(span).line_start, span_as_typed(condition->span).start);
        add_premise(premises, grounder,
                    expr_for_all(pool, condition->variables, expr_all(pool, line, span)), span);
    }
}

// A property's premises share its variables, so they stand or fall together. Those that can be left
// out are then dropped one by one.
static const Conflict *conflict_of_property(Inquiry *inquiry, Grounder *grounder,
                                            const Question *question, GArray *premises) {
    Pool *pool = inquiry->pool;
    Question fewer = *question;
    fewer.conditions = pool_adopt(pool, g_ptr_array_copy(question->conditions, NULL, NULL),
                                  (GDestroyNotify)g_ptr_array_unref);
    uint32_t others = premises->len;
    Conflict *best = NULL;
    for (uint32_t left_out = fewer.conditions->len + 1; left_out-- > 0;) {
        Condition *condition = left_out < fewer.conditions->len
                                   ? g_ptr_array_remove_index(fewer.conditions, left_out)
                                   : NULL;
        add_premise(g_array_set_size(premises, others), grounder,
                    expr_for_some(pool, question->variables, property_formula(pool, &fewer, false)),
                    question->span);
        const Conflict *conflict =
            conflict_find(pool, inquiry->model, grounder->maxstep, premises, NULL);
        if (conflict)
            best = (Conflict *)conflict;
        else if (condition)
            g_ptr_array_insert(fewer.conditions, (int)left_out, condition);
        if (!best)
            return NULL;
    }
    for (uint32_t i = best->culprits->len; i-- > 0;) {
        Span span = AT(best->culprits, Culprit, i).span;
        if (span.source == question->span.source && span.start == question->span.start)
            g_array_remove_index(best->culprits, i);
    }
    FOR_INDEX (i, fewer.conditions->len) {
        Span span = span_as_typed(((const Condition *)fewer.conditions->pdata[i])->span);
        Culprit culprit = {CULPRIT_PREMISE, span, pool_adopt(pool, span_quote(span), g_free)};
        g_array_insert_val(best->culprits, i, culprit);
    }
    return best;
}

const Conflict *conflict_of_question(Inquiry *inquiry, const Question *question, uint32_t length) {
    Grounder *grounder = grounder_new(inquiry->pool, model_unfolded(inquiry->model));
    g_autoptr(GArray) premises = ARRAY_OF(Premise);
    grounder->maxstep = length;
    FOR_EACH (const Condition, condition, inquiry->model->theory->description->initially) {
        if (question->from_initial)
            premises_add(premises, grounder, condition);
    }
    if (question_is_property(question))
        return conflict_of_property(inquiry, grounder, question, premises);
    FOR_EACH (const Condition, condition, question->conditions)
        premises_add(premises, grounder, condition);
    return conflict_find(inquiry->pool, inquiry->model, length, premises, NULL);
}
