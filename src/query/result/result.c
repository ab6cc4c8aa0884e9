// Builds results and their warnings.
#include "query/result.h"

// A dead end that takes more laws than this is probably intended, so they are not listed.
enum { MOST_LAWS_OF_DEAD_END = 5 };

const char *verdict_name(Verdict verdict) {
    g_assert(verdict <= VERDICT_UNKNOWN);
    static const char *const names[] = {"solution", "no_solution", "holds",
                                        "fails",    "vacuous",     "unknown"};
    return names[verdict];
}

Result *result_new(Pool *pool, const Question *question) {
    return POOL_INIT(pool, Result, .question = question, .verdict = VERDICT_UNKNOWN,
                     .length = NO_INDEX, .traces = pool_list(pool),
                     .bindings = pool_array(pool, sizeof(NamedValue)),
                     .rows = pool_array(pool, sizeof(Row)), .warnings = pool_list(pool));
}

SearchResult result_search(Result *result, Searcher *searcher, const Paths *paths,
                           Request request) {
    SearchResult found = search(searcher, paths, request);
    result->engine = found.engine;
    result->shortest = paths->shortest;
    result->longest = paths->longest;
    result->remark = found.outcome == OUTCOME_UNKNOWN ? found.obstacle : NULL;
    result->cleared = found.cleared > paths->shortest ? found.cleared : 0;
    if (found.outcome == OUTCOME_FOUND && found.may_be_longer)
        result->remark = "only a few of the interchangeable objects act in this path; with more of "
                         "them, there may be a shorter one";
    if (found.outcome == OUTCOME_FOUND) {
        result->length = found.length;
        result->traces = found.traces;
        result->count = request.count ? found.count : NULL;
    }
    return found;
}

void result_bind(Result *result, const Bindings *bindings) {
    FOR_EACH (const Variable, variable, result->question->variables) {
        APPEND(result->bindings, NamedValue, variable->name, bindings->of[variable->slot]);
    }
}

bool result_has_unknown(const Result *result) {
    FOR_VALUE (Row, row, result->rows) {
        if (row.verdict == VERDICT_UNKNOWN)
            return true;
    }
    return result->verdict == VERDICT_UNKNOWN;
}

bool result_is_undecided(const Result *result) {
    return result->question->expected_failures ? result_has_unknown(result)
                                               : result->verdict == VERDICT_UNKNOWN;
}

ResultWarning *result_warn(Pool *pool, Result *result, Warning name, Span span,
                           const char *message) {
    ResultWarning *warning = POOL_INIT(pool, ResultWarning, name, span, message, NULL,
                                       pool_array(pool, sizeof(Diagnostic)));
    list_add(result->warnings, warning);
    return warning;
}

void warning_add_note(ResultWarning *warning, Span span, const char *text) {
    APPEND(warning->notes, Diagnostic, SEVERITY_NOTE, span, .message = text);
}

void warn_of_dead_end(Task *task, Result *result, const Trace *path, const char *consequence) {
    Pool *pool = task->pool;
    ResultWarning *warning = result_warn(
        pool, result, WARNING_DEAD_END, result->question->span,
        pool_printf(pool, "a dead end (a state with no successor) is reachable; %s. %s%s",
                    consequence, path ? "The path to it:" : "No path is shown: ",
                    path ? "" : task_advice(task, LIMIT_WORK)));
    warning->path = result->dead_end = path;
    if (!path || !diagnostics_want_at(task->diagnostics, WARNING_DEAD_END, warning->span))
        return;
    const Conflict *conflict = conflict_of_dead_end(task, trace_step(path, path->length));
    if (!conflict || conflict->parts->len > MOST_LAWS_OF_DEAD_END)
        return;
    FOR_VALUE (ConflictPart, part, conflict->parts) {
        if (part.span.source)
            warning_add_note(
                warning, part.span,
                part.kind == CONFLICT_NO_CAUSE ? part.text : "this law leaves no transition there");
    }
}
