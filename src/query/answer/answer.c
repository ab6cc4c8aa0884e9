// Answers a question by the method for its kind, compares the verdict with the expectation, and
// adds explanations.

#include "query/answer.h"
#include "query/answer/find.h"
#include "query/answer/hints.h"
#include "query/answer/unsolvable.h"
#include "query/sanity.h"

typedef struct {
    Task *task;
    const Question *question;
    Searcher *searcher;
    Checker *checker;      // for a branching-time property
    LinearChecker *linear; // for an LTL property
    Result *result;
    Lit invariant; // of the latest proof for all lengths; else NO_LIT
} Answering;

static Outcome find(Answering *answering, const Paths *paths, Request request, Result *result) {
    SearchResult found = result_search(result, answering->searcher, paths, request);
    if (paths->longest == UNBOUNDED)
        answering->invariant = found.invariant;
    return found.outcome;
}

static void warn_of_missing_steps(const Paths *paths, uint32_t length) {
    Task *task = paths->task;
    FOR_EACH (const Expr, formula, paths->formulas) {
        if (task_ground(task, formula, length) != NO_LIT && task->grounder->beyond)
            report_warning(task->diagnostics, WARNING_BEYOND_LAST_STEP,
                           task->grounder->beyond->span,
                           "this lies beyond the last step at every length tried, so it counts as "
                           "false (actions end one step before maxstep)");
    }
}

// The length at which to explain that there is no path: the last one, or one at which all stamps
// exist.
static uint32_t explanation_length(const Paths *paths) {
    enum { LONGEST_EXPLAINED = 8 };
    PathCondition general;
    if (paths->longest - paths->shortest <= LONGEST_EXPLAINED)
        return paths->longest;
    paths_in_general(paths, &general);
    return MIN(general.shortest + 1, paths->longest);
}

static void answer_query(Answering *answering) {
    const Settings *settings = &answering->task->model->settings;
    Result *result = answering->result;
    Paths paths;
    if (!paths_of(answering->task, answering->question, false, &paths))
        return;
    result->count_is_total = settings->count || answering->question->expectation == EXPECT_COUNT;
    Outcome outcome = find(answering, &paths,
                           (Request){settings->count ? 0 : settings->solutions,
                                     result->count_is_total, settings->project},
                           result);
    if (outcome == OUTCOME_UNKNOWN)
        return;
    result->verdict = outcome == OUTCOME_FOUND ? VERDICT_SOLUTION : VERDICT_NO_SOLUTION;
    if (!result->count)
        result->count = pool_printf(answering->task->pool, "%u", result->traces->len);
    warn_of_missing_steps(&paths,
                          outcome == OUTCOME_FOUND ? result->length : explanation_length(&paths));
}

// Makes a query from the initial states vacuous if there are none.
static void require_initial_state(Answering *answering) {
    Result *result = answering->result;
    Paths states = paths_between(answering->task, LIT_TRUE, LIT_TRUE, 0, 0);
    states.from_initial = true;
    SearchResult some = search(answering->searcher, &states, (Request){0});
    if (some.outcome == OUTCOME_FOUND)
        return;
    *result = *result_new(answering->task->pool, answering->question);
    result->engine = some.engine;
    result->verdict = some.outcome == OUTCOME_NONE ? VERDICT_VACUOUS : VERDICT_UNKNOWN;
    result->remark = some.outcome == OUTCOME_NONE ? NULL : some.obstacle;
}

static bool record_bindings(Grounder *grounder, Lit tests, void *context) {
    Result *result = context;
    if (tests != LIT_TRUE)
        return true;
    result_bind(result, &grounder->bindings);
    return false;
}

// Finds values of the property's variables for which the trace is a counterexample.
static void find_bindings(Answering *answering, Result *result) {
    g_assert(result->traces->len > 0);
    Pool *pool = answering->task->pool;
    const Question *question = answering->question;
    Trace trace = *(const Trace *)result->traces->pdata[0];
    if (question->kind == QUESTION_INVARIANT)
        trace = (Trace){0, NO_INDEX, trace.width, trace_step(&trace, trace.length)};
    Grounder *evaluator = task_evaluator(pool, answering->task, &trace);
    Join join = plan_join(pool, property_formula(pool, question, true),
                          property_variables(pool, question), ~(Slots)0);
    ground_join(evaluator, &join, record_bindings, result);
    if (result->bindings->len != question->variables->len)
        report_error(answering->task->diagnostics, question->span,
                     "internal error: an engine gave a path that is no counterexample");
}

// For the current values of the `by` variables.
static void decide_property(Answering *answering, Result *result) {
    Paths paths;
    if (answering->checker) {
        checker_judge(answering->checker, result);
        return;
    }
    if (answering->linear) {
        linear_judge(answering->linear, result);
        return;
    }
    Outcome violated = paths_of(answering->task, answering->question, false, &paths)
                           ? find(answering, &paths, (Request){.traces = 1}, result)
                           : OUTCOME_UNKNOWN;
    if (violated == OUTCOME_FOUND) {
        result->verdict = VERDICT_FAILS;
        find_bindings(answering, result);
    }
    if (violated != OUTCOME_NONE || !paths_of(answering->task, answering->question, true, &paths))
        return;
    Result premises = *result;
    Outcome applies = find(answering, &paths, (Request){0}, &premises);
    result->remark = premises.remark;
    if (applies != OUTCOME_UNKNOWN)
        result->verdict = applies == OUTCOME_FOUND ? VERDICT_HOLDS : VERDICT_VACUOUS;
}

static int precedence(Verdict verdict) {
    g_assert(verdict >= VERDICT_HOLDS);
    static const int ranks[] = {
        [VERDICT_VACUOUS] = 1, [VERDICT_HOLDS] = 2, [VERDICT_UNKNOWN] = 3, [VERDICT_FAILS] = 4};
    return ranks[verdict];
}

// Decides one row of the `by` table. The overall result takes the worst verdict, and the first
// counterexample.
static void add_row(Answering *answering) {
    Task *task = answering->task;
    const Question *question = answering->question;
    Result *whole = answering->result;
    Result *part = result_new(task->pool, question);
    decide_property(answering, part);
    GString *values = pool_text(task->pool);
    Row row = {.verdict = part->verdict};
    FOR_EACH (const Variable, variable, question->by) {
        row.first = task->grounder->bindings.of[variable->slot];
        g_autofree char *text = value_label(task->theory->signature->reader.values, row.first);
        g_string_append_printf(values, "%s%s", variable == question->by->pdata[0] ? "" : ",", text);
    }
    row.values = values->str;
    part->rows = whole->rows;
    if (whole->rows->len == 0 || precedence(part->verdict) > precedence(whole->verdict))
        *whole = *part;
    if (question->by->len > 0)
        g_array_append_val(whole->rows, row);
}

static void add_rows(Answering *answering, uint32_t depth) {
    Grounder *grounder = answering->task->grounder;
    if (depth == answering->question->by->len) {
        add_row(answering);
        return;
    }
    for (Binder binder = binder_start(grounder, answering->question->by->pdata[depth], NULL);
         answering->task->diagnostics->errors == 0 && binder_next(grounder, &binder);)
        add_rows(answering, depth + 1);
}

static bool fails_as_listed(const Result *result) {
    const GArray *listed = result->question->expected_failures;
    if (!listed)
        return true;
    g_autoptr(GHashTable) failures = g_hash_table_new(g_int64_hash, g_int64_equal);
    FOR_INDEX (i, listed->len)
        g_hash_table_add(failures, &AT(listed, Value, i));
    FOR_VALUE (Row, row, result->rows) {
        bool expected = g_hash_table_contains(failures, &row.first);
        if (row.verdict == VERDICT_UNKNOWN || expected != (row.verdict == VERDICT_FAILS))
            return false;
    }
    return true;
}

static bool is_as_expected(Pool *pool, const Result *result) {
    Verdict verdict = result->verdict;
    switch (result->question->expectation) {
    case EXPECT_SOLUTION:
        return verdict == VERDICT_SOLUTION;
    case EXPECT_NO_SOLUTION:
        return verdict == VERDICT_NO_SOLUTION;
    case EXPECT_COUNT:
        return verdict == VERDICT_SOLUTION &&
               g_str_equal(result->count, pool_printf(pool, "%" G_GINT64_FORMAT,
                                                      result->question->expected_count));
    case EXPECT_FAILURE:
        return verdict == VERDICT_FAILS && fails_as_listed(result);
    case EXPECT_VACUITY:
        return verdict == VERDICT_VACUOUS;
    default:
        return verdict <= VERDICT_HOLDS;
    }
}

static void explain(Answering *answering) {
    Task *task = answering->task;
    Result *result = answering->result;
    const Question *question = answering->question;
    bool is_asked = task->model->settings.why;
    bool is_wanted = is_asked || (!result->ok && question->expectation != EXPECT_NOTHING);
    bool has_no_solution =
        result->verdict == VERDICT_NO_SOLUTION && question->kind == QUESTION_QUERY;
    if (result->verdict == VERDICT_FAILS && result->traces->len > 0 && !result->remark &&
        (!result->ok || is_asked))
        hint_at_fairness(task, result);
    bool wants_hint = has_no_solution && (is_wanted || question->expectation == EXPECT_NOTHING);
    if (wants_hint && question->implicit_find)
        hint_at_find(task, result);
    bool is_too_short =
        wants_hint && !result->remark && hint_at_longer_solution(task, result, is_wanted);
    Paths paths;
    if (!is_wanted || !(has_no_solution || result->verdict == VERDICT_VACUOUS) ||
        !paths_of(task, question, true, &paths))
        return;
    uint32_t length = result->verdict == VERDICT_VACUOUS && !question_is_property(question)
                          ? 0
                          : explanation_length(&paths);
    // The remark already says that the bound is too short; a conflict at a shorter length adds
    // nothing.
    if (is_too_short && length < paths.longest && !is_asked)
        return;
    result->conflict = conflict_of_question(task, question, length);
    if (!result->conflict && !result->remark)
        result->remark = "no small set of conflicting laws was found";
}

// Whether a deontic rule is vacuous for its own condition, and not for lack of a complete run.
static bool does_not_apply(Task *task, const Result *result) {
    if (result->verdict != VERDICT_VACUOUS || !result->question->needs_complete_run)
        return false;
    Question trivial = *result->question;
    trivial.conditions = trivial.variables = pool_list(task->pool);
    trivial.claim = expr_truth(task->pool, true, trivial.span);
    Result *trial = result_new(task->pool, &trivial);
    Checker *checker = checker_new(task, &trivial);
    checker_judge(checker, trial);
    checker_close(checker);
    return trial->verdict == VERDICT_HOLDS;
}

Result *answer(Pool *pool, Model *model, const Question *question) {
    Task *task = task_new(pool, model);
    Answering answering = {.task = task,
                           .question = question,
                           .searcher = searcher_new(task),
                           .result = result_new(pool, question),
                           .invariant = NO_LIT};
    Result *result = answering.result;
    if (question->find) {
        answer_find(task, result);
    } else if (question->kind == QUESTION_QUERY) {
        answer_query(&answering);
    } else if (question->kind == QUESTION_UNSOLVABLE) {
        answer_unsolvable(answering.searcher, result);
    } else {
        if (question->is_linear)
            answering.linear = linear_checker_new(task, question);
        else if (question->kind == QUESTION_TEMPORAL)
            answering.checker = checker_new(task, question);
        result->verdict = VERDICT_VACUOUS;
        add_rows(&answering, 0);
    }
    bool found_no_plan = result->verdict == VERDICT_NO_SOLUTION || result->verdict == VERDICT_FAILS;
    if (found_no_plan && !question_is_property(question) && question->from_initial)
        require_initial_state(&answering);
    bool passes = result->verdict == VERDICT_HOLDS || result->verdict == VERDICT_NO_SOLUTION;
    if (answering.checker && task->diagnostics->errors == 0)
        checker_warn_of_dead_end(answering.checker, result);
    if (answering.linear && task->diagnostics->errors == 0)
        linear_warn_of_dead_end(answering.linear, result);
    if (passes && task->diagnostics->errors == 0)
        check_sanity((Proof){task, answering.checker, answering.linear, answering.invariant},
                     result);
    checker_close(answering.checker);
    if (task->diagnostics->errors > task->diagnostics->refusals)
        return NULL;
    if (task->diagnostics->refusals > 0)
        *result = *result_new(pool, question);
    result->ok = is_as_expected(pool, result) ||
                 (model->settings.vacuous_passes && does_not_apply(task, result));
    explain(&answering);
    if (question->claims_solution && result->verdict <= VERDICT_NO_SOLUTION) {
        result->verdict = result->verdict == VERDICT_SOLUTION ? VERDICT_HOLDS : VERDICT_FAILS;
        result->count = NULL;
    }
    return result;
}
