#include "query/model.h"

// An explanation is a courtesy, so it gets a small part of what the limits allow. Where tables
// unfold to far more than the rest of the description, explaining them is slow and adds little.
enum { EXPLANATION_SHARE = 4, MOST_GATES_UNFOLDED = 150000 };

const char *engine_name(Engine engine) {
    static const char *const names[] = {"auto", "sat", "bdd", "ic3"};
    return names[engine];
}

const Theory *model_unfolded(Model *model) {
    if (model->unfolded)
        return model->unfolded;
    Diagnostics quiet;
    diagnostics_init(&quiet);
    quiet.limits = model->theory->diagnostics->limits;
    quiet.limits.of[LIMIT_GATES] =
        MIN(quiet.limits.of[LIMIT_GATES] / EXPLANATION_SHARE, MOST_GATES_UNFOLDED);
    Theory *unfolded = theory_ground(model->pool, model->theory->description, &quiet, false);
    diagnostics_clear(&quiet);
    if (unfolded)
        unfolded->diagnostics = model->theory->diagnostics;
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
                         grounder_new(pool, model->theory),
                         translator_new(pool, model->system),
                         shifter_new(pool, model->system)};
    return inquiry;
}

Lit inquiry_ground(Inquiry *inquiry, const Expr *formula, uint32_t length) {
    grounder_restart(inquiry->grounder, formula->span);
    inquiry->grounder->maxstep = length;
    Lit lit = ground_checked(inquiry->grounder, formula);
    return lit == NO_LIT ? NO_LIT : fold_lit(inquiry->translator, lit);
}

static void add_instances(Inquiry *inquiry, const Condition *condition, uint32_t depth,
                          GArray *lits) {
    if (depth == condition->variables->len) {
        Lit lit = inquiry_ground(inquiry, condition->formula, 1);
        if (lit != NO_LIT)
            indices_add(lits, lit);
        return;
    }
    for (Binder binder = binder_start(inquiry->grounder, condition->variables->pdata[depth], NULL);
         binder_next(inquiry->grounder, &binder);)
        add_instances(inquiry, condition, depth + 1, lits);
}

GArray *inquiry_fairness(Inquiry *inquiry) {
    GArray *lits = pool_array(inquiry->pool, sizeof(Lit));
    FOR_EACH (const Condition, constraint, inquiry->model->theory->description->fairness)
        add_instances(inquiry, constraint, 0, lits);
    return lits;
}

bool inquiry_accept_trace(Inquiry *inquiry, Trace *trace) {
    system_complete_trace(inquiry->system, trace);
    bool lawful = trace_obeys_laws(inquiry->model->theory, trace);
    if (!lawful)
        report_error(inquiry->diagnostics, NO_SPAN,
                     "internal error: an engine gave a path that breaks the laws");
    return lawful;
}
