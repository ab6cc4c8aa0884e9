// Answers a question by the method for its kind, compares the verdict with the expectation, and
// adds explanations.

#include "query/answer.h"
#include "query/answer/executable.h"
#include "query/answer/find.h"
#include "query/answer/hints.h"
#include "query/answer/property.h"
#include "query/answer/unsolvable.h"
#include "query/sanity.h"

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

static void answer_query(Searcher *searcher, Result *result) {
    Task *task = searcher->task;
    const Question *question = result->question;
    const Settings *settings = &task->model->settings;
    Paths paths;
    if (!paths_of(task, question, false, &paths))
        return;
    result->count_is_total = settings->count || question->expectation == EXPECT_COUNT;
    Outcome outcome = result_search(result, searcher, &paths,
                                    (Request){settings->count ? 0 : settings->solutions,
                                              result->count_is_total, settings->project, true})
                          .outcome;
    if (outcome == OUTCOME_UNKNOWN)
        return;
    result->verdict = outcome == OUTCOME_FOUND ? VERDICT_SOLUTION : VERDICT_NO_SOLUTION;
    if (!result->count)
        result->count = pool_printf(task->pool, "%u", result->traces->len);
    warn_of_missing_steps(&paths,
                          outcome == OUTCOME_FOUND ? result->length : explanation_length(&paths));
}

// Makes a query from the initial states vacuous if there are none.
static void require_initial_state(Searcher *searcher, Result *result) {
    Task *task = searcher->task;
    const Question *question = result->question;
    Paths states = paths_between(task, LIT_TRUE, LIT_TRUE, 0, 0);
    states.from_initial = true;
    SearchResult some = search(searcher, &states, (Request){0});
    if (some.outcome == OUTCOME_FOUND)
        return;
    *result = *result_new(task->pool, question);
    result->engine = some.engine;
    result->verdict = some.outcome == OUTCOME_NONE ? VERDICT_VACUOUS : VERDICT_UNKNOWN;
    result->remark = some.outcome == OUTCOME_NONE ? NULL : some.obstacle;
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

static void explain(Task *task, Result *result) {
    const Question *question = result->question;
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

static void decide(Task *task, Result *result) {
    const Question *question = result->question;
    Searcher *searcher = searcher_new(task);
    if (question->find)
        answer_find(task, result);
    else if (question->kind == QUESTION_QUERY)
        answer_query(searcher, result);
    else if (question->kind == QUESTION_UNSOLVABLE)
        answer_unsolvable(searcher, result);
    else if (question->executes && task->model->settings.engine != ENGINE_BDD)
        answer_executable(task, question->executes, result);
    else {
        answer_property(searcher, result);
        return;
    }
    // These verdicts would follow from there being no initial state.
    if (question->from_initial &&
        (result->verdict == VERDICT_NO_SOLUTION ||
         result->verdict == (question->executes ? VERDICT_HOLDS : VERDICT_FAILS)))
        require_initial_state(searcher, result);
    if (result->verdict == VERDICT_NO_SOLUTION && task->diagnostics->errors == 0)
        check_sanity((Proof){.task = task, .invariant = NO_LIT}, result);
}

Result *answer(Pool *pool, Model *model, const Question *question) {
    Task *task = task_new(pool, model);
    Result *result = result_new(pool, question);
    decide(task, result);
    if (task->diagnostics->errors > task->diagnostics->refusals)
        return NULL;
    if (task->diagnostics->refusals > 0)
        *result = *result_new(pool, question);
    result->ok = is_as_expected(pool, result) ||
                 (model->settings.vacuous_passes && does_not_apply(task, result));
    explain(task, result);
    if (question->claims_solution && result->verdict <= VERDICT_NO_SOLUTION) {
        result->verdict = result->verdict == VERDICT_SOLUTION ? VERDICT_HOLDS : VERDICT_FAILS;
        result->count = NULL;
        if (!model->settings.why)
            g_ptr_array_set_size(result->traces, 0);
    }
    return result;
}
