// Turns a question into a set of paths, and works out the lengths that its time stamps need.
#include "query/search.h"

const Expr *property_formula(Pool *pool, const Question *question, bool denies_claim) {
    GPtrArray *parts = pool_list(pool);
    FOR_EACH (const Condition, premise, question->conditions)
        list_add(parts, premise->formula);
    if (denies_claim)
        list_add(parts, expr_not(pool, question->claim, question->claim->span));
    return expr_all(pool, parts, question->span);
}

GPtrArray *property_variables(Pool *pool, const Question *question) {
    GPtrArray *variables = pool_list(pool);
    FOR_EACH (const Variable, variable, question->variables) {
        if (!g_ptr_array_find(question->by, variable, NULL))
            list_add(variables, variable);
    }
    return variables;
}

bool has_stamp_at_end(const Expr *expr) {
    bool found = expr->stamp && (expr->stamp->reads & READS_MAXSTEP);
    FOR_INDEX (i, expr->count)
        found |= has_stamp_at_end(expr->arguments[i]);
    return found;
}

// Grounds the formula only to fill in `beyond` and `length_needed` of the grounder. Folding is off,
// so that only a guard on the steps themselves can hide a time stamp.
static bool collect_stamps(Task *task, const Expr *formula, uint32_t length) {
    Grounder *grounder = task->grounder;
    grounder_restart(grounder, formula->span);
    grounder->maxstep = length;
    grounder->ignores_folding = grounder->assumes_steps = true;
    ground_formula(grounder, plan_formula(task->pool, formula));
    grounder->ignores_folding = grounder->assumes_steps = false;
    return !grounder->exhausted;
}

// Raises `length` until the path has every step that the formula mentions and a longer path would
// have. False after an error.
static bool find_least_length(Task *task, const Expr *formula, uint32_t *length) {
    while (collect_stamps(task, formula, *length)) {
        if (task->grounder->length_needed <= *length)
            return true;
        // If the formula reads maxstep, its stamps depend on the length, so every length is tried.
        *length = formula->reads & READS_MAXSTEP &&
                          task->grounder->length_needed <= task->limits->of[LIMIT_LENGTH]
                      ? *length + 1
                      : task->grounder->length_needed;
        if (*length > task->limits->of[LIMIT_LENGTH]) {
            report_limit(task->diagnostics, task->limits, LIMIT_LENGTH,
                         task->grounder->beyond->span, "this step is too late");
            break;
        }
    }
    return false;
}

static bool set_query_lengths(Paths *paths, const Question *question) {
    const Expr *all = expr_all(paths->task->pool, paths->formulas, question->span);
    if (question->has_length)
        return true;
    if (question->kind == QUESTION_UNSOLVABLE || has_stamp_at_end(all)) {
        paths->longest = UNBOUNDED;
        return true;
    }
    bool found = find_least_length(paths->task, all, &paths->shortest);
    paths->longest = paths->shortest;
    return found;
}

// A length that has all the steps mentioned, if every stamp is a number; else UNBOUNDED.
static int64_t sufficient_length(const Expr *expr) {
    int64_t length = 0;
    if (expr->stamp) {
        bool is_number = expr->stamp->kind == EXPR_VALUE && value_is_integer(expr->stamp->value);
        bool is_fluent = expr->kind == EXPR_CONSTANT && !kind_is_action(expr->family->kind);
        length = is_number ? value_integer(expr->stamp->value) + !is_fluent : UNBOUNDED;
    }
    FOR_INDEX (i, expr->count) {
        int64_t inner = sufficient_length(expr->arguments[i]);
        length = MAX(length, inner);
    }
    return MIN(length, UNBOUNDED);
}

// An atom at a step beyond the path is false, which could make a property hold vacuously. So the
// length is raised to fit, or the stamp is an error.
static bool set_property_lengths(Paths *paths, const Question *question) {
    Task *task = paths->task;
    // The two formulas are joined by an equivalence because grounding never short-circuits one.
    const Expr *sides[] = {property_formula(task->pool, question, false),
                           property_formula(task->pool, question, true)};
    const Expr *both =
        expr_new(task->pool, (Expr){.kind = EXPR_IFF, .span = question->span}, sides, 2);
    // This runs for each row of a `by` table. Looking at the current row alone is usually enough.
    int64_t sufficient = sufficient_length(both);
    if (sufficient > paths->shortest && sufficient < UNBOUNDED && question->by->len > 0 &&
        !find_least_length(
            task, expr_for_some(task->pool, property_variables(task->pool, question), both),
            &paths->shortest))
        return false;
    paths->longest = question->has_length ? question->longest : paths->shortest;
    if (sufficient <= paths->shortest && paths->shortest <= paths->longest)
        return true;
    const Expr *whole = expr_for_some(task->pool, question->variables, both);
    Bindings bindings = task->grounder->bindings;
    task->grounder->bindings.bound = 0;
    bool valid = find_least_length(task, whole, &paths->shortest);
    paths->longest = question->has_length ? question->longest : paths->shortest;
    valid = valid && collect_stamps(task, whole, MIN(paths->longest, paths->shortest + 1));
    task->grounder->bindings = bindings;
    if (!valid || !task->grounder->beyond)
        return valid;
    report_error(task->diagnostics, task->grounder->beyond->span,
                 "this lies beyond the property's last step; expected a fluent at steps 0 to "
                 "maxstep, or an action before maxstep");
    return false;
}

// Every engine needs an input for each variable at each step, so a path that is too long for the
// limit on gates can be refused at once.
static bool shortest_path_fits(const Paths *paths, const Question *question) {
    Task *task = paths->task;
    int64_t inputs = (int64_t)paths->shortest * task->system->variables->len;
    if (inputs <= task->limits->of[LIMIT_GATES])
        return true;
    report_limit(task->diagnostics, task->limits, LIMIT_GATES, question->span,
                 "a path of %u steps, with %u constants that can vary, is too large",
                 paths->shortest, task->system->variables->len);
    return false;
}

bool paths_of(Task *task, const Question *question, bool premises_only, Paths *paths) {
    Pool *pool = task->pool;
    *paths = paths_between(task, LIT_TRUE, LIT_TRUE, question->shortest, question->longest);
    paths->from_initial = question->from_initial;
    if (!question_is_property(question)) {
        FOR_EACH (const Condition, condition, question->conditions)
            list_add(paths->formulas, condition_closure(pool, condition));
        return set_query_lengths(paths, question) && shortest_path_fits(paths, question);
    }
    const Expr *formula = expr_for_some(pool, property_variables(pool, question),
                                        property_formula(pool, question, !premises_only));
    if (question->kind == QUESTION_BOUNDED || premises_only) {
        list_add(paths->formulas, formula);
        return question->kind != QUESTION_BOUNDED ||
               (set_property_lengths(paths, question) && shortest_path_fits(paths, question));
    }
    paths->longest = UNBOUNDED;
    paths->at_end = task_ground(task, formula, 0);
    return paths->at_end != NO_LIT;
}

Paths paths_between(Task *task, Lit at_start, Lit at_end, uint32_t shortest, uint32_t longest) {
    return (Paths){.task = task,
                   .formulas = pool_list(task->pool),
                   .at_start = at_start,
                   .at_end = at_end,
                   .shortest = shortest,
                   .longest = longest};
}

Lit paths_condition(const Paths *paths, uint32_t length) {
    Task *task = paths->task;
    g_assert(length >= paths->ends_with_transition);
    Lit start = circuit_and(task->circuit, paths->at_start,
                            paths->from_initial ? task->system->initial : LIT_TRUE);
    Lit condition =
        circuit_and(task->circuit, start,
                    shift(task->shifter, paths->at_end, length - paths->ends_with_transition));
    FOR_EACH (const Expr, formula, paths->formulas) {
        Lit lit = paths_ground(paths, formula, length);
        if (lit == NO_LIT)
            return NO_LIT;
        condition = circuit_and(task->circuit, condition, lit);
    }
    return condition;
}
