#include "query/answer/property.h"

#include "query/answer.h"
#include "query/answer/strengthening.h"
#include "query/sanity.h"
#include "query/symmetry.h"

// A counterexample is also sought among a few objects, if there are more than MANY_OBJECTS: one
// for each variable of the property, and these.
enum { MANY_OBJECTS = 8, OTHER_OBJECTS = 2 };

// Past both of these sizes, a CTL property is first tried without the BDDs of the whole system: as
// LTL, or on an abstraction. The attempt may do so much work for each unit of system_size, and a
// share of the limit at most.
enum { LARGE_SYSTEM = 10000, MANY_STATE_BITS = 32 };
enum { LTL_WORK_PER_UNIT = 100, LEAST_LTL_WORK = 200000 };
enum { ABSTRACTION_WORK_PER_UNIT = 30, LEAST_ABSTRACTION_WORK = 4000000, ATTEMPT_SHARE = 3 };

typedef struct {
    Task *task;
    const Question *question; // with the narrower sorts
    const Symmetry *symmetry;
    const bool *spare;
    Searcher *searcher;
    Checker *checker;      // for a branching-time property
    LinearChecker *linear; // for an LTL property
    Result *result;
    Lit invariant;     // of the latest proof for all lengths; else NO_LIT
    GHashTable *known; // from the values of a row that stands for its orbit to its Result
} Answering;

static Outcome find(Answering *answering, const Paths *paths, Request request, Result *result) {
    SearchResult found = result_search(result, answering->searcher, paths, request);
    if (paths->longest == UNBOUNDED)
        answering->invariant = found.invariant;
    return found.outcome;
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
    if (!paths_of(answering->task, answering->question, false, &paths))
        return;
    paths.spare = answering->spare;
    Outcome violated =
        find(answering, &paths,
             (Request){.traces = 1, .shows_progress = answering->question->by->len == 0}, result);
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

// The current values of the `by` variables.
static const char *row_label(const Answering *answering) {
    const Task *task = answering->task;
    GString *values = pool_text(task->pool);
    FOR_EACH (const Variable, variable, answering->question->by) {
        g_autofree char *text = value_label(task->theory->signature->reader.values,
                                            task->grounder->bindings.of[variable->slot]);
        g_string_append_printf(values, "%s%s",
                               variable == answering->question->by->pdata[0] ? "" : ",", text);
    }
    return values->str;
}

// The result of the row that stands for the current one.
static Result *decide_orbit(Answering *answering) {
    Task *task = answering->task;
    Bindings *bindings = &task->grounder->bindings;
    Bindings own = *bindings;
    symmetry_representative(answering->symmetry, answering->question, bindings);
    GString *key = pool_text(task->pool);
    FOR_EACH (const Variable, variable, answering->question->by)
        g_string_append_printf(key, "%" G_GINT64_MODIFIER "x ", bindings->of[variable->slot]);
    Result *result = g_hash_table_lookup(answering->known, key->str);
    if (!result) {
        result = result_new(task->pool, answering->question);
        decide_property(answering, result);
        g_hash_table_insert(answering->known, key->str, result);
    }
    *bindings = own;
    return result;
}

// Decides one row of the `by` table. The overall result takes the worst verdict, and the first
// counterexample.
static void add_row(Answering *answering) {
    const Question *question = answering->question;
    Result *whole = answering->result;
    Result *part = decide_orbit(answering);
    Row row = {row_label(answering), .verdict = part->verdict};
    FOR_EACH (const Variable, variable, question->by)
        row.first = answering->task->grounder->bindings.of[variable->slot];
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

// `answering` has the checker, if the question needs one.
static void answer_rows(Answering *answering) {
    Task *task = answering->task;
    Result *result = answering->result;
    result->question = answering->question;
    result->verdict = VERDICT_VACUOUS;
    answering->invariant = NO_LIT;
    answering->known = pool_table(task->pool, g_str_hash, g_str_equal);
    add_rows(answering, 0);
    if (answering->checker && task->diagnostics->errors == 0)
        checker_warn_of_dead_end(answering->checker, result);
    if (answering->linear && task->diagnostics->errors == 0)
        linear_warn_of_dead_end(answering->linear, result);
    if (result->verdict == VERDICT_HOLDS && task->diagnostics->errors == 0)
        check_sanity((Proof){task, answering->checker, answering->linear, answering->invariant},
                     result);
    checker_close(answering->checker);
}

static bool is_attempted_without_bdds(const Model *model, const Question *question) {
    Engine engine = model->settings.engine;
    bool is_large = system_size(model->system) > LARGE_SYSTEM &&
                    system_state_bits(model->system) > MANY_STATE_BITS;
    bool is_ctl = question->loops_at_dead_ends && !question->is_linear;
    if (!is_ctl || (engine == ENGINE_AUTO ? !is_large : engine == ENGINE_BDD))
        return false;
    g_autoptr(Pool) scratch = pool_new();
    return suits_abstraction(question->claim) || ltl_of_ctl(scratch, question->claim);
}

bool starts_from_reachable_space(const Model *model, const Question *question) {
    return question->kind == QUESTION_TEMPORAL && !question->is_linear && !question->executes &&
           !question->assumption && !is_attempted_without_bdds(model, question);
}

// Returns whether the attempt has given the result. It is for a system without dead ends, as only
// the BDDs of the whole system find all those that CTL reports.
static bool attempt_without_bdds(Answering answering) {
    Task *outer = answering.task;
    if (!is_attempted_without_bdds(outer->model, answering.question))
        return false;
    Task *task = answering.task = task_new(outer->pool, outer->model);
    bool is_abstracted = suits_abstraction(answering.question->claim);
    uint64_t size = system_size(task->system);
    task->work.allowance =
        MIN(is_abstracted ? LEAST_ABSTRACTION_WORK + ABSTRACTION_WORK_PER_UNIT * size
                          : LEAST_LTL_WORK + LTL_WORK_PER_UNIT * size,
            outer->work.allowance / ATTEMPT_SHARE);
    if (!can_always_idle(task))
        return false;
    Question *question = POOL_COPY(task->pool, answering.question);
    answering.question = question;
    if (is_abstracted) {
        answering.checker = checker_by_abstraction(task, question);
    } else {
        question->claim = ltl_of_ctl(task->pool, question->claim);
        question->is_linear = true;
        answering.linear = linear_checker_new(task, question);
    }
    Result *result = answering.result;
    answering.result = result_new(task->pool, question);
    answer_rows(&answering);
    if (task->diagnostics->errors == 0 && result_has_unknown(answering.result))
        return false;
    *result = *answering.result;
    return true;
}

void answer_property(Searcher *searcher, Result *result) {
    Task *task = searcher->task;
    Pool *pool = task->pool;
    const Question *stated = result->question;
    const Symmetry *symmetry = symmetry_find(pool, task->theory->description, stated);
    const Question *question = symmetry_reduce(pool, symmetry, stated);
    Answering answering = {task, question, symmetry, .searcher = searcher, .result = result};
    bool is_branching = question->kind == QUESTION_TEMPORAL && !question->is_linear;
    if (!attempt_without_bdds(answering)) {
        if (question->kind == QUESTION_INVARIANT)
            answering.spare = symmetry_spare_constants(
                pool, symmetry, question->variables->len + OTHER_OBJECTS, MANY_OBJECTS);
        answering.linear = question->is_linear ? linear_checker_new(task, question) : NULL;
        answering.checker = is_branching ? checker_new(task, question) : NULL;
        answer_rows(&answering);
    }
    if (result->verdict == VERDICT_HOLDS && question->kind == QUESTION_INVARIANT &&
        question->by->len == 0 && task->model->settings.why && task->diagnostics->errors == 0)
        explain_invariant(task, stated, question, symmetry, result);
    result->question = stated;
}
