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

static Model *compile(const Model *like, const Description *description) {
    Pool *pool = like->pool;
    const Theory *theory =
        theory_ground(pool, description, like->theory->diagnostics, like->theory->limits, true);
    const System *system = theory ? system_new(pool, theory, false) : NULL;
    return system ? POOL_INIT(pool, Model, pool, like->settings, theory, system, NULL, NULL) : NULL;
}

Model *model_assuming(const Model *model, const Law *assumption) {
    Pool *pool = model->pool;
    const Theory *whole = model->theory;
    Description *description = POOL_COPY(pool, whole->description);
    description->laws = pool_list(pool);
    g_ptr_array_extend(description->laws, whole->description->laws, NULL, NULL);
    laws_add(description->laws, pool, *assumption);
    // The other laws have given their warnings, so this is repeated aloud only to report an error.
    Diagnostics suspended = diagnostics_suspend(whole->diagnostics);
    Model *restricted = compile(model, description);
    diagnostics_resume(whole->diagnostics, &suspended);
    return restricted ? restricted : compile(model, description);
}

Task *task_new(Pool *pool, Model *model) {
    const Theory *theory = model->theory;
    g_assert(model->system);
    return POOL_INIT(
        pool, Task, .pool = pool, .model = model, .theory = theory, .system = model->system,
        .circuit = theory->circuit, .diagnostics = theory->diagnostics, .limits = theory->limits,
        .solver = model->settings.solver, .grounder = grounder_new(pool, theory),
        .translator = translator_new(pool, model->system),
        .shifter = shifter_new(pool, model->system), .work = work_allowed(theory->limits));
}

Lit task_ground(Task *task, const Expr *formula, uint32_t length) {
    grounder_restart(task->grounder, formula->span);
    task->grounder->maxstep = length;
    Lit lit = ground_checked(task->grounder, formula);
    return lit == NO_LIT ? NO_LIT : fold_lit(task->translator, lit);
}

Grounder *task_evaluator(Pool *pool, const Task *task, const Trace *trace) {
    Grounder *evaluator = grounder_new(pool, task->theory);
    evaluator->bindings = task->grounder->bindings;
    evaluator->maxstep = trace->length;
    evaluator->oracle = trace_position;
    evaluator->oracle_context = trace;
    return evaluator;
}

static Lit ground_for_fairness(Task *task, const Expr *formula, bool when_idle) {
    // The grounder makes each action false itself, as laws could otherwise derive one.
    task->grounder->is_idle = when_idle && (formula->reads & READS_ACTION);
    Lit lit = task_ground(task, formula, 1);
    task->grounder->is_idle = false;
    return lit;
}

static void add_instances(Task *task, const FairnessDirective *directive, uint32_t depth,
                          bool when_idle, GArray *constraints) {
    g_assert(depth <= directive->variables->len);
    if (depth < directive->variables->len) {
        FOR_BINDINGS (task->grounder, directive->variables->pdata[depth], NULL)
            add_instances(task, directive, depth + 1, when_idle, constraints);
        return;
    }
    Lit premise = ground_for_fairness(task, directive->premise, when_idle);
    // A premise such as `N>0` may be what gives the response a meaning.
    Lit response = premise == LIT_FALSE ? LIT_FALSE
                                        : ground_for_fairness(task, directive->response, when_idle);
    if (premise != NO_LIT && response != NO_LIT &&
        grounder_spend(task->grounder, INSTANCES_PER_CONSTRAINT))
        APPEND(constraints, Fairness, premise, response);
}

GArray *task_fairness(Task *task, bool when_idle) {
    GArray *constraints = pool_array(task->pool, sizeof(Fairness));
    FOR_EACH (const FairnessDirective, directive, task->theory->description->fairness)
        add_instances(task, directive, 0, when_idle, constraints);
    return constraints;
}

Lit task_fair_when_idle(Task *task) {
    const GArray *constraints = task_fairness(task, true);
    uint32_t opened = gate_open(task->circuit);
    FOR_VALUE (Fairness, constraint, constraints)
        gate_add(task->circuit,
                 circuit_implies(task->circuit, constraint.premise, constraint.response));
    return gate_close_and(task->circuit, opened);
}

const char *task_advice(const Task *task, Limit limit) {
    return pool_adopt(task->pool, limit_advice(task->limits, limit), g_free);
}

Acceptance task_accept_trace(Task *task, Trace *trace) {
    const Theory *theory = task->theory;
    uint64_t cost = ((uint64_t)trace->length + 1) *
                    (theory->rules->len + atom_count(theory->signature)) / RULES_PER_WORK;
    if (task->work.spent + cost > task->work.allowance)
        return TRACE_OUT_OF_WORK;
    work_spend(&task->work, cost);
    system_complete_trace(task->system, trace);
    if (trace_is_valid(theory, trace))
        return TRACE_ACCEPTED;
    report_error(task->diagnostics, NO_SPAN,
                 "internal error: an engine gave a path that breaks the laws");
    return TRACE_INVALID;
}
