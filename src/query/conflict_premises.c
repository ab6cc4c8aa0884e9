// What a query or a property puts into a conflict.
#include "query/conflict.h"

#include "query/paths.h"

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

// A condition that runs over several lines is blamed line by line.
void premises_add(GArray *premises, Grounder *grounder, const Condition *condition) {
    Pool *pool = grounder->pool;
    GPtrArray *conjuncts = pool_list(pool);
    expr_add_conjuncts(condition->formula, conjuncts);
    bool one_line = true;
    FOR_EACH (const Expr, conjunct, conjuncts)
        one_line &= line_of(conjunct->span) == line_of(condition->span);
    if (one_line)
        add_premise(premises, grounder,
                    expr_for_all(pool, condition->variables, condition->formula), condition->span);
    for (uint32_t next = 0; !one_line && next < conjuncts->len;) {
        GPtrArray *line = pool_list(pool);
        Span span = span_as_typed(((const Expr *)conjuncts->pdata[next])->span);
        for (; next < conjuncts->len &&
               line_of(((const Expr *)conjuncts->pdata[next])->span) == line_of(span);
             next++) {
            list_add(line, conjuncts->pdata[next]);
            span.end =
                MAX(span.end, span_as_typed(((const Expr *)conjuncts->pdata[next])->span).end);
        }
        span.start = MAX(span_position(span).line_start, span_as_typed(condition->span).start);
        add_premise(premises, grounder,
                    expr_for_all(pool, condition->variables, expr_all(pool, line, span)), span);
    }
}

// A property's premises share its variables, so they stand or fall together. Those that can be left
// out are then dropped one by one.
static const Conflict *conflict_of_property(Inquiry *inquiry, Grounder *grounder,
                                            const Question *question, GArray *premises) {
    Pool *pool = inquiry->pool;
    Question fewer = *question;
    fewer.conditions = pool_adopt(pool, g_ptr_array_copy(question->conditions, NULL, NULL),
                                  (GDestroyNotify)g_ptr_array_unref);
    uint32_t others = premises->len;
    Conflict *best = NULL;
    for (uint32_t left_out = fewer.conditions->len + 1; left_out-- > 0;) {
        Condition *condition = left_out < fewer.conditions->len
                                   ? g_ptr_array_remove_index(fewer.conditions, left_out)
                                   : NULL;
        add_premise(g_array_set_size(premises, others), grounder,
                    expr_for_some(pool, question->variables, property_formula(pool, &fewer, false)),
                    question->span);
        const Conflict *conflict =
            conflict_find(pool, inquiry->model, grounder->maxstep, premises, NULL);
        if (conflict)
            best = (Conflict *)conflict;
        else if (condition)
            g_ptr_array_insert(fewer.conditions, (int)left_out, condition);
        if (!best)
            return NULL;
    }
    g_assert(best);
    for (uint32_t i = best->culprits->len; i-- > 0;) {
        Span span = AT(best->culprits, Culprit, i).span;
        if (span.source == question->span.source && span.start == question->span.start)
            g_array_remove_index(best->culprits, i);
    }
    FOR_INDEX (i, fewer.conditions->len) {
        Span span = span_as_typed(((const Condition *)fewer.conditions->pdata[i])->span);
        Culprit culprit = {CULPRIT_PREMISE, span, pool_adopt(pool, span_quote(span), g_free)};
        g_array_insert_val(best->culprits, i, culprit);
    }
    return best;
}

const Conflict *conflict_of_question(Inquiry *inquiry, const Question *question, uint32_t length) {
    Grounder *grounder = grounder_new(inquiry->pool, model_unfolded(inquiry->model));
    g_autoptr(GArray) premises = ARRAY_OF(Premise);
    grounder->maxstep = length;
    FOR_EACH (const Condition, condition, inquiry->model->theory->description->initially) {
        if (question->from_initial)
            premises_add(premises, grounder, condition);
    }
    if (question_is_property(question))
        return conflict_of_property(inquiry, grounder, question, premises);
    FOR_EACH (const Condition, condition, question->conditions)
        premises_add(premises, grounder, condition);
    return conflict_find(inquiry->pool, inquiry->model, length, premises, NULL);
}
