// Finds the parts of a property that do not affect it (Beer, Ben-David, Eisner and Rodeh,
// "Efficient detection of vacuity in temporal model checking"). A part that occurs positively is
// replaced by false, and one that occurs negatively by true. If this stronger claim holds too, the
// part can never matter.
#include "query/sanity.h"

// Each test copies the claim, so a very large one is only partly examined.
enum { MOST_TESTS = 200 };

typedef struct {
    Task *task;
    Result *result;
    ClaimTest *holds;
    void *context;
    GHashTable *replacements; // by part: the constant in its place
    GHashTable *visited;      // equations
    GPtrArray *equations;     // the same, in order
    uint32_t tests;
} Vacuity;

// Where a part stands in the claim.
typedef struct {
    bool positive;
    bool everywhere; // it is claimed of every reachable state
} Occurrence;

// `copies` maps the equations that the claim refers to; `pending` lists those without a body yet.
static const Expr *substitute(const Vacuity *vacuity, const Expr *expr, GHashTable *copies,
                              GPtrArray *pending) {
    Pool *pool = vacuity->task->pool;
    const Expr *replacement = g_hash_table_lookup(vacuity->replacements, expr);
    if (replacement)
        return replacement;
    Expr shape = *expr;
    if (expr->equation) {
        Equation *copy = g_hash_table_lookup(copies, expr->equation);
        if (!copy) {
            copy = POOL_COPY(pool, expr->equation);
            g_hash_table_insert(copies, (Equation *)expr->equation, copy);
            list_add(pending, copy);
        }
        shape.equation = copy;
    }
    g_autofree const Expr **arguments = g_new(const Expr *, expr->count + 1);
    FOR_INDEX (i, expr->count)
        arguments[i] = substitute(vacuity, expr->arguments[i], copies, pending);
    return expr_new(pool, shape, arguments, expr->count);
}

static const Expr *strengthened_claim(const Vacuity *vacuity) {
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    const Expr *claim = substitute(vacuity, vacuity->result->question->claim, copies, pending);
    FOR_INDEX (i, pending->len) {
        Equation *equation = pending->pdata[i];
        equation->body = substitute(vacuity, equation->body, copies, pending);
    }
    return claim;
}

// A vacuous part stays replaced in later tests. So in `p ++ p` only one p is reported.
static bool warn_if_vacuous(Vacuity *vacuity, const Expr *part, bool positive) {
    Pool *pool = vacuity->task->pool;
    if ((!part->reads && !part->free) || vacuity->tests++ >= MOST_TESTS)
        return false;
    g_hash_table_insert(vacuity->replacements, (Expr *)part,
                        (Expr *)expr_truth(pool, !positive, part->span));
    if (!vacuity->holds(strengthened_claim(vacuity), vacuity->context)) {
        g_hash_table_remove(vacuity->replacements, part);
        return false;
    }
    g_autofree char *text = span_quote(part->span);
    result_warn(pool, vacuity->result, WARNING_VACUOUS_PART, part->span,
                pool_printf(pool, "'%s' can never matter: %s holds whether it is true or false",
                            text, vacuity->result->question->label));
    return true;
}

// Adds a note to the last warning: the premise of the implication is never true.
static void note_false_premise(const Vacuity *vacuity, const Expr *premise) {
    Pool *pool = vacuity->task->pool;
    const Description *description = vacuity->task->theory->description;
    const GPtrArray *warnings = vacuity->result->warnings;
    g_assert(warnings->len > 0);
    ResultWarning *warning = warnings->pdata[warnings->len - 1];
    GString *text = pool_text(pool);
    expr_print(description->signature, premise, &(Bindings){0}, text);
    warning_add_note(warning, premise->span, g_string_append(text, " is never true")->str);
    const bool *caused = families_caused(pool, description);
    g_autoptr(GPtrArray) read = g_ptr_array_new();
    expr_add_families(premise, read);
    FOR_EACH (const Family, family, read) {
        if (!caused[family->index])
            warning_add_note(warning, family->span,
                             pool_printf(pool, "no law causes '%s'", family->name));
    }
}

static void examine(Vacuity *vacuity, const Expr *expr, Occurrence occurrence);

// A conjunction of negative polarity is a disjunction or an implication. The conclusion comes last
// and is tried first, to find antecedent failure: a premise that is never true.
static void examine_alternatives(Vacuity *vacuity, const Expr *expr, bool everywhere) {
    g_assert(expr->kind == EXPR_AND);
    g_autoptr(GPtrArray) needed = g_ptr_array_new();
    for (uint32_t i = expr->count; i-- > 0;) {
        bool is_only_one = i == 0 && needed->len == 0;
        if (is_only_one || !warn_if_vacuous(vacuity, expr->arguments[i], false))
            list_add(needed, expr->arguments[i]);
    }
    const Expr *only = needed->len == 1 && expr->count > 1 ? needed->pdata[0] : NULL;
    if (only && everywhere && !(only->reads & READS_PATHS))
        note_false_premise(vacuity, only);
    FOR_EACH (const Expr, part, needed)
        examine(vacuity, part, (Occurrence){false, false});
}

static bool is_always(const Expr *expr) {
    return expr->kind == EXPR_TEMPORAL &&
           (expr->temporal == TEMPORAL_AG || expr->temporal == TEMPORAL_GLOBALLY);
}

// An operand is tried only if its replacement does not make the whole operator a constant.
static bool is_worth_trying(Temporal temporal, uint32_t operand, bool positive) {
    switch (temporal) {
    case TEMPORAL_DIAM:
        return !positive;
    case TEMPORAL_BOX:
    case TEMPORAL_WEAK_UNTIL:
        return positive;
    case TEMPORAL_AU:
    case TEMPORAL_EU:
    case TEMPORAL_UNTIL:
    case TEMPORAL_RELEASE:
    case TEMPORAL_SINCE:
        return operand == 0;
    default:
        return false;
    }
}

static void examine_operator(Vacuity *vacuity, const Expr *expr, Occurrence occurrence) {
    g_assert(expr->kind == EXPR_TEMPORAL);
    if (expr->equation && g_hash_table_add(vacuity->visited, (Equation *)expr->equation))
        list_add(vacuity->equations, expr->equation);
    bool is_box = expr->temporal == TEMPORAL_BOX;
    FOR_INDEX (i, expr->count) {
        Occurrence inner = {occurrence.positive != (is_box && i == 0),
                            occurrence.positive && occurrence.everywhere && is_always(expr)};
        if (!is_worth_trying(expr->temporal, i, occurrence.positive) ||
            !warn_if_vacuous(vacuity, expr->arguments[i], inner.positive))
            examine(vacuity, expr->arguments[i], inner);
    }
}

// A part under an equivalence or a count has both polarities, and is not examined.
static void examine(Vacuity *vacuity, const Expr *expr, Occurrence occurrence) {
    if (expr->kind == EXPR_NOT) {
        examine(vacuity, expr->arguments[0],
                (Occurrence){!occurrence.positive, occurrence.everywhere});
    } else if (expr->kind == EXPR_EXISTS) {
        examine(vacuity, expr->arguments[0],
                (Occurrence){occurrence.positive, occurrence.everywhere && !occurrence.positive});
    } else if (expr->kind == EXPR_TEMPORAL) {
        examine_operator(vacuity, expr, occurrence);
    } else if (expr->kind == EXPR_AND && !occurrence.positive) {
        examine_alternatives(vacuity, expr, occurrence.everywhere);
    } else if (expr->kind == EXPR_AND) {
        FOR_INDEX (i, expr->count)
            examine(vacuity, expr->arguments[i], occurrence);
    }
}

void find_vacuous_parts(Task *task, Result *result, ClaimTest *holds, void *context) {
    g_autoptr(Pool) scratch = pool_new();
    const Question *question = result->question;
    g_assert(result->verdict == VERDICT_HOLDS);
    Vacuity vacuity = {.task = task,
                       .result = result,
                       .holds = holds,
                       .context = context,
                       .replacements = pool_table(scratch, NULL, NULL),
                       .visited = pool_table(scratch, NULL, NULL),
                       .equations = pool_list(scratch)};
    bool is_global = question->kind == QUESTION_INVARIANT || is_always(question->claim);
    examine(&vacuity, question->claim, (Occurrence){true, is_global});
    FOR_INDEX (i, vacuity.equations->len)
        examine(&vacuity, ((const Equation *)vacuity.equations->pdata[i])->body,
                (Occurrence){true, false});
}
