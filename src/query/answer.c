// From a question to its verdict.
#include "query/result.h"
#include "query/search.h"
#include "query/temporal.h"

typedef struct {
    Inquiry *inquiry;
    const Question *question;
    Searcher *searcher;
    Checker *checker; // for a temporal property
    Result *result;
} Answering;

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {"solution", "no_solution", "holds",
                                        "fails",    "vacuous",     "unknown"};
    return names[verdict];
}

Result *result_new(Pool *pool, const Question *question) {
    Result *result = POOL_NEW(pool, Result);
    *result = (Result){.question = question,
                       .verdict = VERDICT_UNKNOWN,
                       .length = NO_INDEX,
                       .traces = pool_list(pool),
                       .bindings = pool_array(pool, sizeof(NamedValue)),
                       .rows = pool_array(pool, sizeof(Row))};
    return result;
}

static Outcome find(Answering *answering, const Paths *paths, Wish wish, Result *result) {
    Finding finding = search(answering->searcher, paths, wish);
    result->engine = finding.engine;
    result->shortest = paths->shortest;
    result->longest = paths->longest;
    result->remark = finding.outcome == OUTCOME_UNKNOWN ? finding.obstacle : NULL;
    if (finding.outcome == OUTCOME_FOUND) {
        result->length = finding.length;
        result->traces = finding.traces;
        result->count = wish.count ? finding.count : NULL;
    }
    return finding.outcome;
}

static void warn_of_missing_steps(const Paths *paths, uint32_t length) {
    Inquiry *inquiry = paths->inquiry;
    FOR_EACH (const Expr, formula, paths->formulas) {
        if (inquiry_ground(inquiry, formula, length) != NO_LIT && inquiry->grounder->beyond)
            report_warning(inquiry->diagnostics, WARNING_BEYOND_LAST_STEP,
                           inquiry->grounder->beyond->span,
                           "this lies beyond the last step at every length tried, so it counts as "
                           "false (actions end one step before maxstep)");
    }
}

// The length at which to explain that there is no path: the last one, or one at which all stamps
// exist.
static uint32_t telling_length(const Paths *paths) {
    enum { LONGEST_EXPLAINED = 8 };
    PathCondition general;
    if (paths->longest - paths->shortest <= LONGEST_EXPLAINED)
        return paths->longest;
    paths_in_general(paths, &general);
    return MIN(general.shortest + 1, paths->longest);
}

static void answer_query(Answering *answering) {
    const Settings *settings = &answering->inquiry->model->settings;
    Result *result = answering->result;
    Paths paths;
    if (!paths_of(answering->inquiry, answering->question, false, &paths))
        return;
    result->count_is_total = settings->count || answering->question->expectation == EXPECT_COUNT;
    Outcome outcome =
        find(answering, &paths,
             (Wish){settings->count ? 0 : settings->solutions, result->count_is_total}, result);
    if (outcome == OUTCOME_UNKNOWN)
        return;
    result->verdict = outcome == OUTCOME_FOUND ? VERDICT_SOLUTION : VERDICT_NO_SOLUTION;
    if (!result->count)
        result->count = pool_printf(answering->inquiry->pool, "%u", result->traces->len);
    warn_of_missing_steps(&paths,
                          outcome == OUTCOME_FOUND ? result->length : telling_length(&paths));
}

// CCalc's proof that there is no plan: the invariant holds at the start, is kept by every
// transition, and excludes the goal.
static void answer_unsolvable(Answering *answering) {
    enum { PROBE = 3 };
    Inquiry *inquiry = answering->inquiry;
    Circuit *circuit = inquiry->circuit;
    Paths paths;
    Lit invariant = paths_of(inquiry, answering->question, false, &paths)
                        ? inquiry_ground(inquiry, answering->question->claim, 0)
                        : NO_LIT;
    Lit ends[] = {paths.at_start, LIT_TRUE};
    Fold *ranges = step_ranges_new(inquiry->pool, inquiry->system);
    FOR_EACH (const Expr, formula, paths.formulas) {
        Lit lit = invariant == NO_LIT ? NO_LIT : inquiry_ground(inquiry, formula, PROBE);
        if (lit == NO_LIT)
            return;
        StepRange range = step_range(ranges, lit);
        bool is_goal = range.first == PROBE && (formula->reads & READS_MAXSTEP);
        if (inquiry->grounder->beyond || (range.last != 0 && !is_goal)) {
            report_error(inquiry->diagnostics, formula->span,
                         "with 'maxstep :: any', expected each condition to be about the state at "
                         "0 or at maxstep");
            return;
        }
        ends[is_goal] =
            circuit_and(circuit, ends[is_goal], shift(inquiry->shifter, lit, is_goal ? -PROBE : 0));
        if (range.first == NO_INDEX)
            ends[1] = circuit_and(circuit, ends[1], lit);
    }
    const struct {
        Lit first, last;
        uint32_t length;
        const char *fault;
    } checks[] = {
        {ends[0], lit_not(invariant), 0, "an initial state does not satisfy the invariant"},
        {invariant, lit_not(invariant), 1, "a transition leaves the invariant"},
        {ends[1], invariant, 0, "a goal state satisfies the invariant"},
    };
    FOR_INDEX (i, invariant == NO_LIT ? 0 : G_N_ELEMENTS(checks)) {
        Paths check = {inquiry,        pool_list(inquiry->pool), checks[i].first,
                       checks[i].last, checks[i].length,         checks[i].length};
        Outcome outcome = find(answering, &check, (Wish){1, false}, answering->result);
        answering->result->verdict = outcome == OUTCOME_UNKNOWN ? VERDICT_UNKNOWN
                                     : outcome == OUTCOME_FOUND ? VERDICT_FAILS
                                                                : VERDICT_NO_SOLUTION;
        if (outcome == OUTCOME_FOUND)
            answering->result->remark = pool_printf(
                inquiry->pool, "this does not show that there is no plan: %s", checks[i].fault);
        if (outcome != OUTCOME_NONE)
            return;
    }
    answering->result->longest = UNBOUNDED;
    answering->result->count = "0";
}

static bool record_bindings(Grounder *grounder, Lit tests, void *context) {
    Result *result = context;
    if (tests != LIT_TRUE)
        return true;
    result_bind(result, &grounder->bindings);
    return false;
}

void result_bind(Result *result, const Bindings *bindings) {
    FOR_EACH (const Variable, variable, result->question->variables) {
        NamedValue binding = {variable->name, bindings->of[variable->slot]};
        g_array_append_val(result->bindings, binding);
    }
}

// Finds values of the property's variables for which the trace is a counterexample.
static void name_culprits(Answering *answering, Result *result) {
    Pool *pool = answering->inquiry->pool;
    const Question *question = answering->question;
    Trace trace = *(const Trace *)result->traces->pdata[0];
    if (question->kind == QUESTION_INVARIANT)
        trace = (Trace){0, NO_INDEX, trace.width, trace_step(&trace, trace.length)};
    Grounder *judge = grounder_new(pool, answering->inquiry->model->theory);
    judge->bindings = answering->inquiry->grounder->bindings;
    judge->maxstep = trace.length;
    judge->oracle = trace_position;
    judge->oracle_context = &trace;
    Join join = plan_join(pool, property_formula(pool, question, true),
                          property_variables(pool, question), ~(Slots)0);
    ground_join(judge, &join, record_bindings, result);
    if (result->bindings->len != question->variables->len)
        report_error(answering->inquiry->diagnostics, question->span,
                     "internal error: an engine gave a path that is no counterexample");
}

// For the current values of the `by` variables.
static void judge_property(Answering *answering, Result *result) {
    Paths paths;
    if (answering->checker) {
        checker_judge(answering->checker, result);
        return;
    }
    Outcome violated = paths_of(answering->inquiry, answering->question, false, &paths)
                           ? find(answering, &paths, (Wish){1, false}, result)
                           : OUTCOME_UNKNOWN;
    if (violated == OUTCOME_FOUND) {
        result->verdict = VERDICT_FAILS;
        name_culprits(answering, result);
    }
    if (violated != OUTCOME_NONE ||
        !paths_of(answering->inquiry, answering->question, true, &paths))
        return;
    Result premises = *result;
    Outcome applies = find(answering, &paths, (Wish){0, false}, &premises);
    result->remark = premises.remark;
    if (applies != OUTCOME_UNKNOWN)
        result->verdict = applies == OUTCOME_FOUND ? VERDICT_HOLDS : VERDICT_VACUOUS;
}

static int precedence(Verdict verdict) {
    static const int ranks[] = {
        [VERDICT_VACUOUS] = 1, [VERDICT_HOLDS] = 2, [VERDICT_UNKNOWN] = 3, [VERDICT_FAILS] = 4};
    return ranks[verdict];
}

// The whole takes the worst verdict, and the first counterexample.
static void add_row(Answering *answering) {
    Inquiry *inquiry = answering->inquiry;
    const Question *question = answering->question;
    Result *whole = answering->result;
    Result *part = result_new(inquiry->pool, question);
    judge_property(answering, part);
    g_autoptr(GString) values = g_string_new(NULL);
    Row row = {.verdict = part->verdict};
    FOR_EACH (const Variable, variable, question->by) {
        row.first = inquiry->grounder->bindings.of[variable->slot];
        g_autofree char *text =
            value_label(inquiry->model->theory->signature->reader.values, row.first);
        g_string_append_printf(values, "%s%s", variable == question->by->pdata[0] ? "" : ",", text);
    }
    row.values = pool_printf(inquiry->pool, "%s", values->str);
    part->rows = whole->rows;
    if (whole->rows->len == 0 || precedence(part->verdict) > precedence(whole->verdict))
        *whole = *part;
    if (question->by->len > 0)
        g_array_append_val(whole->rows, row);
}

static void add_rows(Answering *answering, uint32_t depth) {
    Grounder *grounder = answering->inquiry->grounder;
    if (depth == answering->question->by->len) {
        add_row(answering);
        return;
    }
    for (Binder binder = binder_start(grounder, answering->question->by->pdata[depth], NULL);
         answering->inquiry->diagnostics->errors == 0 && binder_next(grounder, &binder);)
        add_rows(answering, depth + 1);
}

static bool fails_as_listed(const Result *result) {
    const GArray *listed = result->question->expected_failures;
    g_autoptr(GHashTable) failures = g_hash_table_new(g_int64_hash, g_int64_equal);
    FOR_INDEX (i, listed ? listed->len : 0)
        g_hash_table_add(failures, &AT(listed, Value, i));
    FOR_INDEX (i, listed ? result->rows->len : 0) {
        Row row = AT(result->rows, Row, i);
        bool expected = g_hash_table_contains(failures, &row.first);
        if (row.verdict == VERDICT_UNKNOWN || expected != (row.verdict == VERDICT_FAILS))
            return false;
    }
    return true;
}

bool result_is_undecided(const Result *result) {
    bool undecided = result->verdict == VERDICT_UNKNOWN;
    FOR_INDEX (i, result->question->expected_failures ? result->rows->len : 0)
        undecided |= AT(result->rows, Row, i).verdict == VERDICT_UNKNOWN;
    return undecided;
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
    Result *result = answering->result;
    Paths paths;
    bool surprising = !result->ok && result->question->expectation != EXPECT_NOTHING;
    bool no_path =
        (result->verdict == VERDICT_NO_SOLUTION && result->question->kind == QUESTION_QUERY) ||
        result->verdict == VERDICT_VACUOUS;
    if (!no_path || !(surprising || answering->inquiry->model->settings.why) ||
        !paths_of(answering->inquiry, answering->question, true, &paths))
        return;
    result->conflict =
        conflict_of_question(answering->inquiry, answering->question, telling_length(&paths));
    if (!result->conflict && !result->remark)
        result->remark = "no small set of conflicting laws was found";
}

Result *answer(Pool *pool, Model *model, const Question *question) {
    Inquiry *inquiry = inquiry_new(pool, model);
    Answering answering = {inquiry, question, searcher_new(inquiry), NULL,
                           result_new(pool, question)};
    Result *result = answering.result;
    if (question->kind == QUESTION_QUERY) {
        answer_query(&answering);
    } else if (question->kind == QUESTION_UNSOLVABLE) {
        answer_unsolvable(&answering);
    } else {
        g_autoptr(Pool) diagrams = pool_new();
        answering.checker =
            question->kind == QUESTION_TEMPORAL ? checker_new(diagrams, inquiry, question) : NULL;
        result->verdict = VERDICT_VACUOUS;
        add_rows(&answering, 0);
    }
    if (inquiry->diagnostics->errors > inquiry->diagnostics->refusals)
        return NULL;
    if (inquiry->diagnostics->refusals > 0)
        *result = *result_new(pool, question);
    result->ok = is_as_expected(pool, result);
    explain(&answering);
    return result;
}
