#include "query/model.h"

// Explanations are optional, so the unfolded theory gets a fraction of the limit on gates. Large
// tables unfold to many gates, which are slow to explain and add little.
enum { EXPLANATION_SHARE = 4, MOST_GATES_UNFOLDED = 150000 };

// The cost of one fairness constraint, counted against the limit on ground instances.
enum { INSTANCES_PER_CONSTRAINT = 100 };

// Checking this many rules or atoms at one step of a path is one unit of work.
enum { RULES_PER_WORK = 4 };

const char *const engine_names[] = {"auto", "sat", "bdd", "ic3", NULL};

const Theory *model_unfolded(Model *model) {
    if (model->unfolded)
        return model->unfolded;
    const Theory *theory = model->theory;
    Limits lower = *theory->limits;
    lower.of[LIMIT_GATES] = MIN(lower.of[LIMIT_GATES] / EXPLANATION_SHARE, MOST_GATES_UNFOLDED);
    Diagnostics suspended = diagnostics_suspend(theory->diagnostics);
    Theory *unfolded =
        theory_ground(model->pool, theory->description, theory->diagnostics, &lower, false);
    diagnostics_resume(theory->diagnostics, &suspended);
    if (unfolded)
        unfolded->limits = theory->limits;
    model->unfolded = unfolded ? unfolded : model->theory;
    return model->unfolded;
}

Inquiry *inquiry_new(Pool *pool, Model *model) {
    const Theory *theory = model->theory;
    g_assert(model->system);
    return POOL_INIT(
        pool, Inquiry, .pool = pool, .model = model, .theory = theory, .system = model->system,
        .circuit = theory->circuit, .diagnostics = theory->diagnostics, .limits = theory->limits,
        .grounder = grounder_new(pool, theory), .translator = translator_new(pool, model->system),
        .shifter = shifter_new(pool, model->system), .work = work_allowed(theory->limits));
}

Lit inquiry_ground(Inquiry *inquiry, const Expr *formula, uint32_t length) {
    grounder_restart(inquiry->grounder, formula->span);
    inquiry->grounder->maxstep = length;
    Lit lit = ground_checked(inquiry->grounder, formula);
    return lit == NO_LIT ? NO_LIT : fold_lit(inquiry->translator, lit);
}

Grounder *inquiry_evaluator(Pool *pool, const Inquiry *inquiry, const Trace *trace) {
    Grounder *evaluator = grounder_new(pool, inquiry->theory);
    evaluator->bindings = inquiry->grounder->bindings;
    evaluator->maxstep = trace->length;
    evaluator->oracle = trace_position;
    evaluator->oracle_context = trace;
    return evaluator;
}

static void add_instances(Inquiry *inquiry, const Condition *condition, uint32_t depth,
                          bool when_idle, GArray *lits) {
    g_assert(depth <= condition->variables->len);
    const Expr *formula = condition->formula;
    if (depth == condition->variables->len) {
        // The grounder makes each action false itself, as laws could otherwise derive one.
        inquiry->grounder->is_idle = when_idle && (formula->reads & READS_ACTION);
        Lit lit = inquiry_ground(inquiry, formula, 1);
        inquiry->grounder->is_idle = false;
        if (lit != NO_LIT && grounder_spend(inquiry->grounder, INSTANCES_PER_CONSTRAINT))
            indices_add(lits, lit);
        return;
    }
    for (Binder binder = binder_start(inquiry->grounder, condition->variables->pdata[depth], NULL);
         binder_next(inquiry->grounder, &binder);)
        add_instances(inquiry, condition, depth + 1, when_idle, lits);
}

static GArray *fairness_instances(Inquiry *inquiry, bool when_idle) {
    GArray *lits = pool_array(inquiry->pool, sizeof(Lit));
    FOR_EACH (const Condition, constraint, inquiry->theory->description->fairness)
        add_instances(inquiry, constraint, 0, when_idle, lits);
    return lits;
}

GArray *inquiry_fairness(Inquiry *inquiry) {
    return fairness_instances(inquiry, false);
}

Lit inquiry_fair_when_idle(Inquiry *inquiry) {
    return circuit_all(inquiry->circuit, fairness_instances(inquiry, true));
}

const char *inquiry_advice(const Inquiry *inquiry, Limit limit) {
    return pool_adopt(inquiry->pool, limit_advice(inquiry->limits, limit), g_free);
}

Acceptance inquiry_accept_trace(Inquiry *inquiry, Trace *trace) {
    const Theory *theory = inquiry->theory;
    uint64_t cost = ((uint64_t)trace->length + 1) *
                    (theory->rules->len + atom_count(theory->signature)) / RULES_PER_WORK;
    if (inquiry->work.spent + cost > inquiry->work.allowance)
        return TRACE_LACKS_WORK;
    work_spend(&inquiry->work, cost);
    system_complete_trace(inquiry->system, trace);
    if (trace_obeys_laws(theory, trace))
        return TRACE_ACCEPTED;
    report_error(inquiry->diagnostics, NO_SPAN,
                 "internal error: an engine gave a path that breaks the laws");
    return TRACE_UNLAWFUL;
}
