#include "query/answer/find.h"

// The budget of the hint is the verdict's work, and this much more.
enum { HINT_BUDGET = 2000000 };

typedef struct {
    Parameters *parameters;
    Task *task; // of the parameters
    Paths paths;
    Join join;          // of all the conditions
    GHashTable *known;  // the literals that select the answers
    GPtrArray *answers; // in the order in which they were found
} Enumeration;

// `lengths` are paths of the whole query.
static void start(Enumeration *enumeration, const Find *find, const Paths *lengths) {
    Pool *pool = lengths->task->pool;
    Parameters *parameters = parameters_new(lengths->task, find->variables, lengths->longest);
    *enumeration = (Enumeration){.parameters = parameters,
                                 .task = parameters->task,
                                 .paths = *lengths,
                                 .known = pool_table(pool, NULL, NULL),
                                 .answers = pool_list(pool)};
    Paths *paths = &enumeration->paths;
    paths->task = parameters->task;
    paths->parameters = parameters;
    paths->formulas = pool_list(pool);
    FOR_EACH (const Condition, condition, find->conditions)
        list_add(paths->formulas, condition_closure(pool, condition));
    enumeration->join =
        plan_join(pool, expr_all(pool, paths->formulas, NO_SPAN), find->variables, ~(Slots)0);
}

static bool add_answer(Grounder *evaluator, Lit tests, void *context) {
    Enumeration *enumeration = context;
    Task *task = enumeration->task;
    if (tests != LIT_TRUE)
        return true;
    Lit selected = parameters_lit(enumeration->parameters, &evaluator->bindings, ~(Slots)0);
    if (!g_hash_table_add(enumeration->known, GUINT_TO_POINTER(selected)))
        return true;
    uint32_t count = enumeration->parameters->variables->len;
    list_add(enumeration->answers, memcpy(POOL_MANY(task->pool, Value, count),
                                          evaluator->bindings.of, count * sizeof(Value)));
    enumeration->paths.at_start =
        circuit_and(task->circuit, enumeration->paths.at_start, lit_not(selected));
    return true;
}

// Searches for one more path, and adds the answers that it gives.
static SearchResult extend(Enumeration *enumeration, Searcher *searcher) {
    Task *task = enumeration->task;
    SearchResult found = search(searcher, &enumeration->paths, (Request){.traces = 1});
    if (found.outcome != OUTCOME_FOUND)
        return found;
    g_autoptr(Pool) scratch = pool_new();
    uint32_t before = enumeration->answers->len;
    Grounder *evaluator = task_evaluator(scratch, task, found.traces->pdata[0]);
    ground_join(evaluator, &enumeration->join, add_answer, enumeration);
    if (enumeration->answers->len == before && !evaluator->exhausted)
        report_error(task->diagnostics, NO_SPAN,
                     "internal error: an engine gave a path that gives no new answer");
    if (enumeration->answers->len == before || evaluator->exhausted)
        found.outcome = OUTCOME_UNKNOWN;
    // The path was a shortest one, so no shorter path has an answer left.
    enumeration->paths.shortest = found.length;
    return found;
}

static int compare_answers(gconstpointer left, gconstpointer right, gpointer context) {
    const Parameters *parameters = context;
    FOR_EACH (const Variable, variable, parameters->variables) {
        uint32_t first = parameter_position(variable, (*(Value *const *)left)[variable->slot]);
        uint32_t second = parameter_position(variable, (*(Value *const *)right)[variable->slot]);
        if (first != second)
            return first < second ? -1 : 1;
    }
    return 0;
}

static bool has_finitely_many_bindings(const Question *question, const Paths *paths) {
    FOR_EACH (const Variable, variable, question->find->variables) {
        if (variable->sort->steps == STEPS_NONE ||
            paths->longest <= paths->task->limits->of[LIMIT_LENGTH])
            continue;
        report_error(paths->task->diagnostics, question->span,
                     "'%s' ranges over steps, so the answers may never end; expected a greatest "
                     "length, as in 'maxstep :: 0..10'",
                     variable->name);
        return false;
    }
    return true;
}

void answer_find(Task *task, Result *result) {
    const Question *question = result->question;
    Paths lengths;
    if (!paths_of(task, question, false, &lengths) ||
        !has_finitely_many_bindings(question, &lengths))
        return;
    Enumeration enumeration;
    start(&enumeration, question->find, &lengths);
    Searcher *searcher = searcher_new(enumeration.task);
    GPtrArray *answers = result->answers = enumeration.answers;
    SearchResult last;
    do {
        last = extend(&enumeration, searcher);
    } while (last.outcome == OUTCOME_FOUND && answers->len <= task->limits->of[LIMIT_SOLUTIONS]);
    g_ptr_array_sort_with_data(answers, compare_answers, enumeration.parameters);
    task->work = enumeration.task->work;
    result->engine = last.engine;
    result->shortest = lengths.shortest;
    result->longest = lengths.longest;
    result->remark =
        last.outcome == OUTCOME_FOUND ? task_advice(task, LIMIT_SOLUTIONS) : last.obstacle;
    if (last.outcome != OUTCOME_NONE)
        return;
    result->verdict = answers->len > 0 ? VERDICT_SOLUTION : VERDICT_NO_SOLUTION;
    result->count = pool_printf(task->pool, "%u", answers->len);
    result->count_is_total = true;
}

// Diagnostics are suspended, because this reading may exceed a limit where the user's does not.
void hint_at_find(Task *outer, Result *result) {
    const Question *question = result->question;
    const Find *find = question->implicit_find;
    Paths lengths = paths_between(outer, LIT_TRUE, LIT_TRUE, result->shortest, result->longest);
    lengths.from_initial = question->from_initial;
    Enumeration enumeration;
    Diagnostics suspended = diagnostics_suspend(outer->diagnostics);
    start(&enumeration, find, &lengths);
    Work *work = &enumeration.task->work;
    work->allowance = MIN(work->allowance, outer->work.done + HINT_BUDGET);
    extend(&enumeration, searcher_new(enumeration.task));
    diagnostics_resume(outer->diagnostics, &suspended);
    if (enumeration.answers->len == 0)
        return;
    GString *names = pool_text(outer->pool);
    GString *values = pool_text(outer->pool);
    FOR_EACH (const Variable, variable, find->variables) {
        const char *comma = variable->slot ? ", " : "";
        g_string_append_printf(names, "%s%s", comma, variable->name);
        g_string_append_printf(values, "%s%s=", comma, variable->name);
        value_print(outer->theory->signature->reader.values,
                    ((const Value *)enumeration.answers->pdata[0])[variable->slot], values);
    }
    result->remark = pool_printf(outer->pool,
                                 "a free variable is read \"for all\", but there is a solution "
                                 "with %s; 'find :: %s' lists such values",
                                 values->str, names->str);
}
