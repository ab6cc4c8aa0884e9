#include "query/model/model.h"

// An explanation is a courtesy, so it gets a small part of what the limits allow. Where tables
// unfold to far more than the rest of the description, explaining them is slow and adds little.
enum { EXPLANATION_SHARE = 4, MOST_GATES_UNFOLDED = 150000 };

// What a fairness constraint costs to keep, in ground instances.
enum { INSTANCES_PER_CONSTRAINT = 100 };

// The rules and atoms that a unit of work checks, at one step of a path.
enum { RULES_PER_WORK = 4 };

const char *engine_name(Engine engine) {
    static const char *const names[] = {"auto", "sat", "bdd", "ic3"};
    return names[engine];
}

const Theory *model_unfolded(Model *model) {
    if (model->unfolded)
        return model->unfolded;
    const Theory *theory = model->theory;
    Limits lower = *theory->limits;
    lower.of[LIMIT_GATES] = MIN(lower.of[LIMIT_GATES] / EXPLANATION_SHARE, MOST_GATES_UNFOLDED);
    Diagnostics real = diagnostics_suspend(theory->diagnostics);
    Theory *unfolded =
        theory_ground(model->pool, theory->description, theory->diagnostics, &lower, false);
    diagnostics_resume(theory->diagnostics, &real);
    if (unfolded)
        unfolded->limits = theory->limits;
    model->unfolded = unfolded ? unfolded : model->theory;
    return model->unfolded;
}

Inquiry *inquiry_new(Pool *pool, Model *model) {
    Inquiry *inquiry = POOL_NEW(pool, Inquiry);
    *inquiry = (Inquiry){pool,
                         model,
                         model->system,
                         model->theory->circuit,
                         model->theory->diagnostics,
                         model->theory->limits,
                         grounder_new(pool, model->theory),
                         translator_new(pool, model->system),
                         shifter_new(pool, model->system),
                         work_allowed(model->theory->limits)};
    return inquiry;
}

Lit inquiry_ground(Inquiry *inquiry, const Expr *formula, uint32_t length) {
    grounder_restart(inquiry->grounder, formula->span);
    inquiry->grounder->maxstep = length;
    Lit lit = ground_checked(inquiry->grounder, formula);
    return lit == NO_LIT ? NO_LIT : fold_lit(inquiry->translator, lit);
}

Grounder *inquiry_evaluator(Pool *pool, const Inquiry *inquiry, const Trace *trace) {
    Grounder *evaluator = grounder_new(pool, inquiry->model->theory);
    evaluator->bindings = inquiry->grounder->bindings;
    evaluator->maxstep = trace->length;
    evaluator->oracle = trace_position;
    evaluator->oracle_context = trace;
    return evaluator;
}

// Actions are made idle before their laws are applied, which could make one occur.
static Lit ground_at_rest(Inquiry *inquiry, const Expr *formula) {
    inquiry->grounder->is_idle = true;
    Lit lit = inquiry_ground(inquiry, formula, 1);
    inquiry->grounder->is_idle = false;
    return lit;
}

static void add_instances(Inquiry *inquiry, const Condition *condition, uint32_t depth,
                          bool at_rest, GArray *lits) {
    const Expr *formula = condition->formula;
    if (depth == condition->variables->len) {
        Lit lit = at_rest && (formula->reads & READS_ACTION) ? ground_at_rest(inquiry, formula)
                                                             : inquiry_ground(inquiry, formula, 1);
        if (lit != NO_LIT && grounder_spend(inquiry->grounder, INSTANCES_PER_CONSTRAINT))
            indices_add(lits, lit);
        return;
    }
    for (Binder binder = binder_start(inquiry->grounder, condition->variables->pdata[depth], NULL);
         binder_next(inquiry->grounder, &binder);)
        add_instances(inquiry, condition, depth + 1, at_rest, lits);
}

static GArray *fairness_instances(Inquiry *inquiry, bool at_rest) {
    GArray *lits = pool_array(inquiry->pool, sizeof(Lit));
    FOR_EACH (const Condition, constraint, inquiry->model->theory->description->fairness)
        add_instances(inquiry, constraint, 0, at_rest, lits);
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
    const Theory *theory = inquiry->model->theory;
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
