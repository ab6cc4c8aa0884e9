#include "query/result/result.h"

// A dead end that many laws bring about together is meant, and listing them explains nothing.
enum { MOST_LAWS_OF_DEAD_END = 5 };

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
                       .rows = pool_array(pool, sizeof(Row)),
                       .warnings = pool_list(pool)};
    return result;
}

SearchResult result_search(Result *result, Searcher *searcher, const Paths *paths,
                           Request request) {
    SearchResult finding = search(searcher, paths, request);
    result->engine = finding.engine;
    result->shortest = paths->shortest;
    result->longest = paths->longest;
    result->remark = finding.outcome == OUTCOME_UNKNOWN ? finding.obstacle : NULL;
    if (finding.outcome == OUTCOME_FOUND) {
        result->length = finding.length;
        result->traces = finding.traces;
        result->count = request.count ? finding.count : NULL;
    }
    return finding;
}

void result_bind(Result *result, const Bindings *bindings) {
    FOR_EACH (const Variable, variable, result->question->variables) {
        NamedValue binding = {variable->name, bindings->of[variable->slot]};
        g_array_append_val(result->bindings, binding);
    }
}

bool result_is_undecided(const Result *result) {
    bool undecided = result->verdict == VERDICT_UNKNOWN;
    FOR_INDEX (i, result->question->expected_failures ? result->rows->len : 0)
        undecided |= AT(result->rows, Row, i).verdict == VERDICT_UNKNOWN;
    return undecided;
}

ResultWarning *result_warn(Pool *pool, Result *result, Warning name, Span span,
                           const char *message) {
    ResultWarning *warning = POOL_NEW(pool, ResultWarning);
    *warning = (ResultWarning){name, span, message, NULL, pool_array(pool, sizeof(Note))};
    list_add(result->warnings, warning);
    return warning;
}

void warning_add_note(ResultWarning *warning, Span span, const char *text) {
    Note note = {span, text};
    g_array_append_val(warning->notes, note);
}

void warn_of_dead_end(Inquiry *inquiry, Result *result, const Trace *path,
                      const char *consequence) {
    Pool *pool = inquiry->pool;
    ResultWarning *warning = result_warn(
        pool, result, WARNING_DEAD_END, result->question->span,
        pool_printf(pool, "a dead end (a state with no successor) is reachable; %s. %s%s",
                    consequence, path ? "The path to it:" : "No path is shown: ",
                    path ? "" : inquiry_advice(inquiry, LIMIT_WORK)));
    warning->path = result->dead_end = path;
    if (!path || !diagnostics_want_at(inquiry->diagnostics, WARNING_DEAD_END, warning->span))
        return;
    const Conflict *conflict = conflict_of_dead_end(inquiry, trace_step(path, path->length));
    if (!conflict || conflict->parts->len > MOST_LAWS_OF_DEAD_END)
        return;
    FOR_INDEX (i, conflict->parts->len) {
        ConflictPart part = AT(conflict->parts, ConflictPart, i);
        if (part.span.source)
            warning_add_note(
                warning, part.span,
                part.kind == CONFLICT_NO_CAUSE ? part.text : "this law leaves no transition there");
    }
}
