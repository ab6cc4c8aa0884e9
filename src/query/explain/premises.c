// Turns a query, a property or a dead end into premises for conflict_find.
#include "query/explain.h"

#include "query/search.h"

static void add_premise(GArray *premises, Grounder *grounder, const Expr *formula, Span span) {
    span = span_as_typed(span);
    grounder_restart(grounder, span);
    Premise premise = {span, pool_adopt(grounder->pool, span_quote(span), g_free),
                       ground_checked(grounder, formula)};
    if (premise.lit != NO_LIT)
        g_array_append_val(premises, premise);
}

static uint64_t line_of(Span span) {
    return span_position(span_as_typed(span)).line;
}

// A condition of several lines gives a premise for each line, so that a conflict can quote just
// one.
static void premises_add(GArray *premises, Grounder *grounder, const Condition *condition) {
    Pool *pool = grounder->pool;
    g_autoptr(GPtrArray) conjuncts = expr_conjuncts(condition->formula);
    bool one_line = true;
    FOR_EACH (const Expr, conjunct, conjuncts)
        one_line &= line_of(conjunct->span) == line_of(condition->span);
    if (one_line) {
        add_premise(premises, grounder, condition_closure(pool, condition), condition->span);
        return;
    }
    const Expr *const *parts = (const Expr *const *)conjuncts->pdata;
    for (uint32_t next = 0; next < conjuncts->len;) {
        GPtrArray *line = pool_list(pool);
        Span span = span_as_typed(parts[next]->span);
        for (; next < conjuncts->len && line_of(parts[next]->span) == line_of(span); next++) {
            list_add(line, conjuncts->pdata[next]);
            span.end = MAX(span.end, span_as_typed(parts[next]->span).end);
        }
        span.start = MAX(span_position(span).line_start, span_as_typed(condition->span).start);
        add_premise(premises, grounder,
                    expr_for_all(pool, condition->variables, expr_all(pool, line, span)), span);
    }
}

// A property's premises share its variables, so they are ground as one formula. They are minimised
// by grounding it again with some left out.
typedef struct {
    Task *task;
    Grounder *grounder;
    Question fewer;
    GArray *premises;
    uint32_t others; // how many of `premises` are from `initially`
    Conflict *best;
} Pruning;

static bool still_conflict(Pruning *pruning, GPtrArray *conditions) {
    Pool *pool = pruning->task->pool;
    Question trial = pruning->fewer;
    trial.conditions = conditions;
    add_premise(g_array_set_size(pruning->premises, pruning->others), pruning->grounder,
                expr_for_some(pool, trial.variables, property_formula(pool, &trial, false)),
                trial.span);
    const Conflict *conflict = conflict_find(pool, pruning->task->model, pruning->grounder->maxstep,
                                             pruning->premises, NULL);
    if (conflict) {
        pruning->best = (Conflict *)conflict;
        pruning->fewer = trial;
    }
    return conflict != NULL;
}

// Drops those of the `count` conditions from `first` on that the conflict does not need. It tries
// all at once, then each half.
static void prune(Pruning *pruning, uint32_t first, uint32_t count) {
    g_assert(first + count <= pruning->fewer.conditions->len);
    if (count == 0)
        return;
    GPtrArray *remaining = pool_list(pruning->task->pool);
    g_ptr_array_extend(remaining, pruning->fewer.conditions, NULL, NULL);
    if (still_conflict(pruning, g_ptr_array_remove_range(remaining, first, count)) || count == 1)
        return;
    prune(pruning, first + count / 2, count - count / 2);
    prune(pruning, first, count / 2);
}

static const Conflict *conflict_of_property(Task *task, Grounder *grounder,
                                            const Question *question, GArray *premises) {
    Pool *pool = task->pool;
    Pruning pruning = {task, grounder, *question, premises, premises->len, NULL};
    if (!still_conflict(&pruning, question->conditions))
        return NULL;
    prune(&pruning, 0, question->conditions->len);
    Conflict *best = pruning.best;
    const GPtrArray *needed = pruning.fewer.conditions;
    for (uint32_t i = best->parts->len; i-- > 0;) {
        Span span = AT(best->parts, ConflictPart, i).span;
        if (span.source == question->span.source && span.start == question->span.start)
            g_array_remove_index(best->parts, i);
    }
    FOR_INDEX (i, needed->len) {
        Span span = span_as_typed(((const Condition *)needed->pdata[i])->span);
        ConflictPart part = {CONFLICT_PREMISE, span, pool_adopt(pool, span_quote(span), g_free)};
        g_array_insert_val(best->parts, i, part);
    }
    return best;
}

const Conflict *conflict_of_question(Task *task, const Question *question, uint32_t length) {
    Grounder *grounder = grounder_new(task->pool, model_unfolded(task->model));
    g_autoptr(GArray) premises = ARRAY_OF(Premise);
    grounder->maxstep = length;
    if (question->from_initial) {
        FOR_EACH (const Condition, condition, task->theory->description->initially)
            premises_add(premises, grounder, condition);
    }
    if (question_is_property(question))
        return conflict_of_property(task, grounder, question, premises);
    FOR_EACH (const Condition, condition, question->conditions)
        premises_add(premises, grounder, condition);
    return conflict_find(task->pool, task->model, length, premises, NULL);
}

const Conflict *conflict_of_premise(Task *task, const char *text, Lit lit) {
    g_autoptr(GArray) premises = APPEND(ARRAY_OF(Premise), Premise, NO_SPAN, text, lit);
    return conflict_find(task->pool, task->model, 1, premises, NULL);
}

const Conflict *conflict_of_dead_end(Task *task, const uint32_t *positions) {
    const Theory *theory = model_unfolded(task->model);
    uint32_t opened = gate_open(theory->circuit);
    FOR_INDEX (index, constant_count(theory->signature)) {
        const Constant *constant = constant_at(theory->signature, index);
        if (!kind_is_action(constant->family->kind))
            gate_add(theory->circuit,
                     theory_atom(theory, constant->first_atom + positions[index], 0));
    }
    return conflict_of_premise(task, "the dead end", gate_close_and(theory->circuit, opened));
}
