// Runs the sanity checks, and has those for dead ends and for sums that leave their range.
#include "query/sanity.h"

// A check's budget is a fraction of the proof's work, but at least enough for a small spec.
enum { PROOF_WORK_DIVISOR = 6, LEAST_BUDGET = 150000, LINT_BUDGET = 5000000 };
// What it costs to complete a theory again, for each rule and atom.
enum { WORK_PER_RULE = 8 };

// Repeats a proof of an invariant for a stronger claim.
typedef struct {
    Searcher *searcher;
    Question question;
    Lit invariant;
} Reproof;

static bool invariant_holds(const Expr *claim, void *context) {
    Reproof *reproof = context;
    Task *task = reproof->searcher->task;
    Paths paths;
    reproof->question.claim = claim;
    diagnostics_restart(task->diagnostics);
    if (task->work.stopped || !paths_of(task, &reproof->question, false, &paths))
        return false;
    // The inductive invariant of the first proof often implies the stronger claim, which saves a
    // search.
    Paths within = paths_between(task, reproof->invariant, paths.at_end, 0, 0);
    return (reproof->invariant != NO_LIT &&
            search(reproof->searcher, &within, (Request){0}).outcome == OUTCOME_NONE) ||
           search(reproof->searcher, &paths, (Request){0}).outcome == OUTCOME_NONE;
}

// Tries the first step by SAT, which works even where BDDs are too expensive.
static const Trace *find_dead_end(Task *task) {
    Searcher *searcher = searcher_new(task);
    Paths paths = paths_between(task, LIT_TRUE, LIT_TRUE, 1, 1);
    paths.from_initial = true;
    Outcome moves = search(searcher, &paths, (Request){0}).outcome;
    if (moves != OUTCOME_NONE)
        return moves == OUTCOME_FOUND ? find_reachable_dead_end(task) : NULL;
    paths.shortest = paths.longest = 0;
    SearchResult start = search(searcher, &paths, (Request){.traces = 1});
    return start.outcome == OUTCOME_FOUND ? start.traces->pdata[0] : NULL;
}

static void check_dead_ends(Task *task, Result *result) {
    const Trace *path = can_always_idle(task) ? NULL : find_dead_end(task);
    if (path)
        warn_of_dead_end(task, result, path,
                         "the invariant may hold only because the system gets stuck");
}

// A copy of the model in which a sum that leaves its range is clamped to it. In the original, there
// is no such transition.
static Model *clamped_model(Pool *pool, const Model *model) {
    Theory *theory = POOL_COPY(pool, model->theory);
    theory->rules = pool_adopt_array(pool, g_array_copy(theory->rules));
    g_array_append_vals(theory->rules, theory->clamps->data, theory->clamps->len);
    Model *copy = POOL_INIT(pool, Model, pool, model->settings, theory,
                            system_new(pool, theory, false), NULL, NULL);
    return copy->system ? copy : NULL;
}

// `path` is of the clamped model, and its last transition overflows. If an earlier one does too,
// there is no warning here: the law of that transition gets it.
static void warn_of_overflow(Task *task, Result *result, const Law *law, Trace *path) {
    g_assert(law->form == LAW_CONTRIBUTION && path->length > 0);
    const Theory *theory = task->theory;
    path->length--;
    if (!trace_is_valid(theory, path))
        return;
    GString *actions = pool_text(task->pool);
    FOR_INDEX (index, constant_count(theory->signature)) {
        uint32_t position = trace_step(path, path->length)[index];
        if (!kind_is_proper_action(constant_kind(theory->signature, index)) ||
            position == constant_null(theory->signature, index))
            continue;
        atom_print(theory->signature, constant_atom(theory->signature, index, position),
                   g_string_append(actions, actions->len ? ", " : ""));
    }
    const Family *family = law->head->family;
    result_warn(task->pool, result, WARNING_OUTSIDE_SORT, law->span,
                pool_printf(task->pool,
                            "this can take '%s' outside %s, and there is then no such transition; "
                            "that rules out %s after this path:",
                            family->name, family->domain->name,
                            actions->len ? actions->str : "a step"))
        ->path = path;
}

// What a query asks of the first state.
static GPtrArray *first_state_conditions(Pool *pool, const Question *query) {
    GPtrArray *formulas = pool_list(pool);
    FOR_EACH (const Condition, condition, query->conditions) {
        g_autoptr(GPtrArray) conjuncts = expr_conjuncts(condition->formula);
        FOR_EACH (const Expr, conjunct, conjuncts) {
            if (steps_mentioned(conjunct) == ABOUT_FIRST_STATE)
                list_add(formulas, expr_for_all(pool, condition->variables, conjunct));
        }
    }
    return formulas;
}

// The paths that start as those of the result do, are no longer, and end with any transition.
static Paths paths_to_transition(Task *task, const Result *result) {
    Paths paths = paths_between(task, LIT_TRUE, LIT_TRUE, 1, result->longest);
    paths.from_initial = result->question->from_initial;
    paths.ends_with_transition = true;
    if (!question_is_property(result->question))
        paths.formulas = first_state_conditions(task->pool, result->question);
    return paths;
}

static void check_ranges(Task *outer, Result *result) {
    const Theory *theory = outer->theory;
    if (theory->clamps->len == 0 || result->longest == 0 ||
        !work_spend(&outer->work,
                    WORK_PER_RULE * (uint64_t)(theory->rules->len + atom_count(theory->signature))))
        return;
    Model *model = clamped_model(outer->pool, outer->model);
    if (!model)
        return;
    Task *task = task_new(outer->pool, model);
    Paths paths = paths_to_transition(task, result);
    task->work = outer->work;
    Searcher *searcher = searcher_new(task);
    FOR_EACH (const Law, law, theory->description->laws) {
        if (theory->overflows[law->index] == LIT_FALSE || task->work.stopped)
            continue;
        paths.at_end = fold_lit(task->translator, theory->overflows[law->index]);
        SearchResult found = search(searcher, &paths, (Request){.traces = 1});
        if (found.outcome == OUTCOME_FOUND)
            warn_of_overflow(outer, result, law, found.traces->pdata[0]);
    }
}

static Task *budgeted(const Task *task, uint64_t budget) {
    Task *own = task_new(task->pool, task->model);
    own->work.allowance = MIN(budget, own->work.allowance);
    return own;
}

// A checker charges the task's own work. A new budget does not restart a space that has stopped.
static void grant(Task *task, uint64_t budget) {
    task->work.allowance = MIN(task->work.spent + budget, work_allowed(task->limits).allowance);
}

// The proof of an LTL property does not tell which states have a fair path, so CTL's checker is
// asked.
static void check_unfair_states(Proof proof, uint64_t budget, Result *result) {
    if (proof.checker) {
        grant(proof.task, budget);
        checker_find_unfair_state(proof.checker, result);
    } else if (proof.linear && proof.task->theory->description->fairness->len > 0) {
        Question fairness = {.span = result->question->span, .uses_fairness = true};
        Checker *checker = checker_new(budgeted(proof.task, budget), &fairness);
        checker_find_unfair_state(checker, result);
        checker_close(checker);
    }
}

// Diagnostics are suspended, because a strengthened claim may exceed a limit or divide by zero
// where the user's does not.
void check_sanity(Proof proof, Result *result) {
    g_assert(result->verdict == VERDICT_HOLDS || result->verdict == VERDICT_NO_SOLUTION);
    Task *task = proof.task;
    const Question *question = result->question;
    Diagnostics *diagnostics = task->diagnostics;
    uint64_t budget = MAX(task->work.done / PROOF_WORK_DIVISOR, LEAST_BUDGET);
    Diagnostics suspended = diagnostics_suspend(diagnostics);
    bool is_invariant = question->kind == QUESTION_INVARIANT;
    if (diagnostics_want_at(&suspended, WARNING_UNFAIR_STATE, question->span))
        check_unfair_states(proof, budget, result);
    bool wants_parts = diagnostics_want_at(&suspended, WARNING_VACUOUS_PART, question->span);
    if (wants_parts && is_invariant) {
        Task *own = budgeted(task, budget);
        Reproof reproof = {searcher_new(own), *question, proof.invariant};
        reproof.question.by = pool_list(task->pool);
        find_vacuous_parts(own, result, invariant_holds, &reproof);
    }
    // The formula of a deontic rule is generated, so its parts have no place in the source.
    if (wants_parts && proof.checker && !question->needs_complete_run) {
        grant(task, budget);
        find_vacuous_parts(task, result, checker_claim_holds, proof.checker);
    }
    if (wants_parts && proof.linear) {
        grant(task, budget);
        find_vacuous_parts(task, result, linear_claim_holds, proof.linear);
    }
    // There is one BDD store, and the checks below may need it.
    checker_close(proof.checker);
    diagnostics_restart(diagnostics);
    if (is_invariant && diagnostics_want_at(&suspended, WARNING_DEAD_END, question->span))
        check_dead_ends(budgeted(task, budget), result);
    diagnostics_restart(diagnostics);
    // A bounded property without `from :: initial` also starts at the ends of the ranges, so an
    // overflow there means nothing.
    bool has_start = question->from_initial || !question_is_property(question);
    if (has_start && diagnostics_want(&suspended, WARNING_OUTSIDE_SORT))
        check_ranges(budgeted(task, budget), result);
    diagnostics_resume(diagnostics, &suspended);
}

void lint_ranges(Task *task, Result *result) {
    if (!diagnostics_want(task->diagnostics, WARNING_OUTSIDE_SORT))
        return;
    Diagnostics suspended = diagnostics_suspend(task->diagnostics);
    check_ranges(budgeted(task, LINT_BUDGET), result);
    diagnostics_resume(task->diagnostics, &suspended);
}
