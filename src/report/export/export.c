// What the exports share: a question as paths, or as a reachability problem.
#include "report/export.h"

bool export_paths(Task *task, const Question *question, const char *format, Paths *paths) {
    if (question->kind == QUESTION_TEMPORAL) {
        report_error(task->diagnostics, question->span,
                     "a temporal property cannot be written as %s; expected --format smv", format);
        return false;
    }
    Question whole = *question;
    whole.by = pool_list(task->pool);
    return paths_of(task, &whole, false, paths);
}

bool export_reachability(Task *task, const Question *question, const char *format,
                         Reachability *problem) {
    Paths paths;
    if (!export_paths(task, question, format, &paths))
        return false;
    PathCondition general = {.shortest = UNBOUNDED};
    bool exact = paths.shortest < paths.longest && paths_in_general(&paths, &general);
    if (!exact && paths.longest > task->limits->of[LIMIT_LENGTH]) {
        report_error(task->diagnostics, question->span,
                     "these conditions depend on the length in a way that %s cannot say; expected "
                     "a finite maxstep",
                     format);
        return false;
    }
    g_autoptr(GArray) conditions = ARRAY_OF(PathCondition);
    for (uint32_t length = paths.shortest; length <= paths.longest; length++) {
        bool covers_rest = exact && length == general.shortest;
        PathCondition condition =
            covers_rest ? general : condition_at_length(paths_condition(&paths, length), length);
        if (condition.condition == NO_LIT)
            return false;
        if (condition.longest != UNBOUNDED && condition.longest > task->limits->of[LIMIT_LENGTH]) {
            report_limit(task->diagnostics, task->limits, LIMIT_LENGTH, question->span,
                         "this length is too great");
            return false;
        }
        g_array_append_val(conditions, condition);
        if (covers_rest)
            break;
    }
    *problem = reachability_of_any(task->pool, task->system, conditions);
    return true;
}
